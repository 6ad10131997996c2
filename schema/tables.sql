-- Format 1. The comment after a table's name or a column becomes its COMMENT in the database.

CREATE TABLE meta ( -- How this file was made: format version, extractor, options, models and rules.
    key VARCHAR, -- The entry's name, such as format_version.
    value VARCHAR -- Its value.
);
CREATE TABLE document ( -- The contract. One row.
    name VARCHAR, -- The source file's name, relative to the folder that was given.
    path VARCHAR, -- Where the source file was when it was read.
    sha256 VARCHAR, -- The hash of the source file's bytes.
    format VARCHAR, -- txt, md, pdf, docx or html.
    text VARCHAR -- The text as read. Every offset counts its characters from 0.
);
CREATE TABLE warning ( -- What could not be read.
    text VARCHAR -- The cause and the remedy.
);
CREATE TABLE page ( -- Pages, where the format has them.
    number INTEGER, -- From 1.
    start_char INTEGER, -- Where the page begins in document.text.
    end_char INTEGER -- Where it ends, exclusive.
);
CREATE TABLE span ( -- Where each thing stands. All tables share one id space; a lexicon keyword has no span.
    id INTEGER, -- The thing.
    start_char INTEGER, -- Where it begins in document.text.
    end_char INTEGER -- Where it ends, exclusive.
);

-- The paper's Table 2.

CREATE TABLE verb ( -- Verbs, and the lexicon's verb keywords.
    id INTEGER, -- The verb.
    text VARCHAR, -- Its lower-case lemma.
    prob FLOAT -- The model's probability, or a documented prior.
);
CREATE TABLE noun ( -- Nouns, compounds such as "effective date", and the lexicon's noun keywords.
    id INTEGER, -- The noun.
    text VARCHAR, -- Its lower-case lemma.
    prob FLOAT -- The model's probability, or a documented prior.
);
CREATE TABLE phrase ( -- Phrases that fill a verb's role.
    id INTEGER, -- The phrase.
    text VARCHAR, -- Its text.
    prob FLOAT -- The model's probability, or a documented prior.
);
CREATE TABLE num ( -- Numbers, dates and periods, complete or not.
    id INTEGER, -- The number.
    text VARCHAR, -- Its text.
    type VARCHAR, -- CARDINAL, MONEY, PERCENT, DATE, PERIOD, or UNKNOWN for a bare blank or redaction.
    prob FLOAT -- The model's probability, or a documented prior.
);
CREATE TABLE date ( -- The value of each complete date.
    id INTEGER, -- The number.
    value DATE, -- The day that it names.
    prob FLOAT -- The probability of this reading.
);
CREATE TABLE period ( -- The value of each complete period.
    id INTEGER, -- The number.
    value INTERVAL, -- Months and days, kept apart.
    prob FLOAT -- The probability of this reading.
);
CREATE TABLE arg ( -- Semantic roles.
    verb_id INTEGER, -- The verb.
    phrase_id INTEGER, -- The phrase, noun or number that fills the role.
    role VARCHAR, -- arg0, arg1, argm_tmp and so on.
    prob FLOAT -- The model's probability, or a documented prior.
);
CREATE TABLE synonym ( -- Words that mean the same as a lexicon keyword.
    keyword_id INTEGER, -- The keyword, in verb or noun.
    word_id INTEGER, -- The word, in verb or noun.
    prob FLOAT -- The vectors' similarity, or a documented prior.
);
CREATE TABLE coref ( -- Two mentions of one thing.
    a INTEGER, -- The mention that refers.
    b INTEGER, -- What it refers to.
    text VARCHAR, -- The words that refer, in lower case.
    prob FLOAT -- The model's probability, or a documented prior.
);
CREATE TABLE overlap ( -- Things whose spans overlap, in both directions.
    a INTEGER, -- One thing.
    b INTEGER, -- The other.
    prob FLOAT -- The lower of the two things' probabilities.
);

-- More facts about the English.

CREATE TABLE section ( -- Numbered or headed parts of the text.
    id INTEGER, -- The section.
    parent_id INTEGER, -- The section that holds it, or 0.
    number VARCHAR, -- Its number as written, such as 9.2, or empty.
    heading VARCHAR, -- Its heading as written, or empty.
    prob FLOAT -- A documented prior.
);
CREATE TABLE sentence ( -- Sentences, headings, form fields and table rows.
    id INTEGER, -- The sentence.
    position INTEGER, -- Its place in the document, from 1.
    section_id INTEGER, -- The innermost section that holds it, or 0.
    words VARCHAR, -- Its plain words: lower case, a space on each side of every word, values as <date>, <period> and so on.
    prob FLOAT -- A documented prior.
);
CREATE TABLE token ( -- The tokens of parsed sentences.
    id INTEGER, -- The token. The next token of the sentence has the next id.
    sentence_id INTEGER, -- Its sentence.
    lemma VARCHAR, -- Its lower-case lemma.
    pos VARCHAR, -- Its universal part of speech.
    dep VARCHAR, -- Its dependency label.
    head_id INTEGER, -- The token that it depends on; a root has its own id.
    prob FLOAT -- The model's probability, or a documented prior.
);
CREATE TABLE context ( -- The plain words around each value, definition, use of a time term, and name.
    id INTEGER, -- The thing.
    sentence_id INTEGER, -- Its sentence.
    before VARCHAR, -- The sentence's plain words before it, at most 600 characters, ending in a space.
    after VARCHAR -- The sentence's plain words after it, at most 600 characters, beginning with a space.
);
CREATE TABLE quantity ( -- The value of each cardinal, sum of money and percentage.
    id INTEGER, -- The number.
    value DOUBLE, -- Its value.
    prob FLOAT -- The probability of this reading.
);
CREATE TABLE incomplete ( -- Numbers that have no full value. They are never completed.
    id INTEGER, -- The number.
    reason VARCHAR, -- partial, blank, redacted, impossible (no such day) or conflict (words and digits differ).
    year INTEGER, -- A date's year, or 0 where it has none.
    month INTEGER, -- A date's month, or 0.
    day INTEGER, -- A date's day, or 0.
    prob FLOAT -- The probability of this reading.
);
CREATE TABLE num_note ( -- How a number was written or read.
    id INTEGER, -- The number.
    note VARCHAR -- day order assumed, two-digit year, business days, anniversary, ordinal or recurring.
);
CREATE TABLE definition ( -- Places where a term is defined.
    id INTEGER, -- The term's words at that place.
    term VARCHAR, -- The term, as plain words without the outer spaces.
    form VARCHAR, -- parenthesis, means or label.
    prob FLOAT -- A documented prior.
);
CREATE TABLE term_use ( -- Uses of defined terms.
    id INTEGER, -- The use.
    term VARCHAR, -- The term, as in definition.
    prob FLOAT -- A documented prior.
);
CREATE TABLE name ( -- Proper names and runs of capitalised words.
    id INTEGER, -- The name.
    text VARCHAR, -- Its text.
    kind VARCHAR, -- organisation (it has a legal form, such as Inc.) or other.
    prob FLOAT -- The model's probability, or a documented prior.
);

-- What the default suite derives.

CREATE TABLE answer ( -- Every candidate value of every question, and the one chosen.
    question VARCHAR, -- Such as expiration_date.
    value VARCHAR, -- An ISO 8601 date, partial date or period, perpetual, or NULL.
    status VARCHAR, -- stated, computed, inferred, partial, redacted, event, conflict, not_found or corrected.
    score DOUBLE, -- The calibrated probability that the value is right.
    rank INTEGER, -- From 1, best first.
    chosen BOOLEAN, -- Whether this row is the answer. Each question has exactly one.
    rule VARCHAR, -- The rule that derived it.
    quote VARCHAR, -- The evidence: document.text from start_char to end_char.
    start_char INTEGER, -- Where the quote begins.
    end_char INTEGER, -- Where it ends, exclusive.
    page INTEGER, -- The page of the evidence, or NULL where the format has none.
    note VARCHAR, -- What a reader should know, such as that the day order was assumed.
    source VARCHAR, -- The linked amendment whose text is quoted, or NULL for this contract's own.
    evidence_id INTEGER, -- The date, period or sentence that the rule rests on.
    date DATE, -- The value, where it is a complete date.
    period INTERVAL -- The value, where it is a period.
);
CREATE TABLE detail ( -- Further facts from the rules: title, parties, kind of renewal and so on.
    name VARCHAR, -- Which fact. A name may have several rows, as party has.
    value VARCHAR, -- Its value; dates and periods in ISO 8601.
    rule VARCHAR, -- The rule that derived it.
    quote VARCHAR, -- The evidence: document.text from start_char to end_char.
    start_char INTEGER, -- Where the quote begins.
    end_char INTEGER, -- Where it ends, exclusive.
    page INTEGER, -- The page of the evidence, or NULL where the format has none.
    evidence_id INTEGER -- The thing that the rule rests on.
);

-- What people record. These tables survive every rebuild.

CREATE TABLE correction ( -- Values that a person set. Replaced and withdrawn ones stay as history.
    id INTEGER, -- From 1, in the order set.
    question VARCHAR, -- The question.
    value VARCHAR, -- The value, as in answer; empty for "the contract has none".
    note VARCHAR, -- The person's note, or empty.
    set_at TIMESTAMP, -- When it was set, in UTC.
    source_sha256 VARCHAR, -- The hash of the source file at that time.
    state VARCHAR -- active, replaced or withdrawn.
);
CREATE TABLE amendment ( -- The values of linked amendments, copied so that this file stands alone.
    id INTEGER, -- The row.
    database VARCHAR, -- The amendment's database, relative to this one's folder.
    name VARCHAR, -- The amendment's source file.
    sha256 VARCHAR, -- That file's hash.
    dated DATE, -- The amendment's own date, which orders it among others.
    question VARCHAR, -- The question that it answers.
    value VARCHAR, -- Its value, as in answer.
    status VARCHAR, -- Its status, as in answer.
    score DOUBLE, -- Its score, as in answer.
    quote VARCHAR, -- The evidence, from the amendment's text.
    start_char INTEGER, -- Where the quote begins in the amendment's text.
    end_char INTEGER, -- Where it ends, exclusive.
    page INTEGER -- The amendment's page, or NULL.
);
