-- An invented contract in format 1. Later versions must keep opening it, so never change this file.

CREATE TABLE meta (key VARCHAR, value VARCHAR);
INSERT INTO meta VALUES
    ('format_version', '1'), ('source_stamp', '486 1798232471359757798'), ('extractor', 'frozen'),
    ('model', 'en_core_web_sm'), ('scope', 'full'), ('date_order', 'auto'), ('parser', 'spacy'),
    ('srl', 'rules'), ('coref', 'rules'), ('ner', 'rules'), ('gpu', 'False'),
    ('model.parser', 'en_core_web_sm 3.8.0'), ('model.srl', 'dependency rules'), ('model.coref', 'rules'),
    ('model.ner', 'rules'), ('rules', 'default'), ('rules_digest', 'frozen'), ('source', '../msa.txt');
CREATE TABLE document (name VARCHAR, path VARCHAR, sha256 VARCHAR, format VARCHAR, text VARCHAR);
INSERT INTO document VALUES
    ('msa.txt', '/contracts/msa.txt', '19ba9972283407422a95fdc80d912ac69253826122e36753f26b25fa7310ea52', 'txt', 'SERVICES AGREEMENT

This Agreement is made as of May 22, 2000 between Alder Tools, Inc. and Birch Freight LLC.

1. Term. The term of this Agreement shall commence on the date hereof and continue for two (2) years.
This Agreement renews automatically for successive one (1) year terms unless either party gives written
notice of non-renewal at least ninety (90) days before the end of the then-current term.

2. Payment. Birch Freight LLC shall pay each invoice within thirty (30) days.
');
CREATE TABLE warning (text VARCHAR);
CREATE TABLE page (number INTEGER, start_char INTEGER, end_char INTEGER);
CREATE TABLE span (id INTEGER, start_char INTEGER, end_char INTEGER);
INSERT INTO span VALUES
    (1, 0, 110), (2, 112, 406), (3, 408, 485), (4, 0, 18), (5, 20, 110), (6, 49, 61), (7, 112, 120),
    (8, 112, 113), (9, 121, 213), (10, 199, 212), (11, 214, 406), (12, 265, 277), (13, 349, 365),
    (14, 408, 419), (15, 408, 409), (16, 420, 485), (17, 468, 484), (18, 115, 119), (19, 0, 18),
    (20, 70, 87), (21, 92, 109), (22, 420, 437), (23, 20, 34), (24, 133, 147), (25, 166, 181),
    (26, 214, 228), (38, 0, 8), (39, 9, 18), (40, 0, 18), (41, 20, 24), (42, 25, 34), (43, 35, 37),
    (44, 38, 42), (45, 43, 45), (46, 46, 48), (47, 49, 52), (48, 53, 55), (49, 55, 56), (50, 57, 61),
    (51, 62, 69), (52, 70, 75), (53, 76, 81), (54, 81, 82), (55, 83, 87), (56, 88, 91), (57, 92, 97),
    (58, 98, 105), (59, 106, 109), (60, 109, 110), (61, 70, 81), (62, 92, 109), (63, 98, 109), (64, 20, 34),
    (65, 43, 61), (66, 62, 109), (67, 112, 113), (68, 113, 114), (69, 115, 119), (70, 119, 120),
    (71, 121, 124), (72, 125, 129), (73, 130, 132), (74, 133, 137), (75, 138, 147), (76, 148, 153),
    (77, 154, 162), (78, 163, 165), (79, 166, 169), (80, 170, 174), (81, 175, 181), (82, 182, 185),
    (83, 186, 194), (84, 195, 198), (85, 199, 202), (86, 203, 204), (87, 204, 205), (88, 205, 206),
    (89, 207, 212), (90, 212, 213), (91, 121, 147), (92, 148, 153), (93, 163, 174), (94, 175, 181),
    (95, 195, 212), (96, 214, 218), (97, 219, 228), (98, 229, 235), (99, 236, 249), (100, 250, 253),
    (101, 254, 264), (102, 265, 268), (103, 269, 270), (104, 270, 271), (105, 271, 272), (106, 273, 277),
    (107, 278, 283), (108, 284, 290), (109, 291, 297), (110, 298, 303), (111, 304, 309), (112, 310, 317),
    (113, 318, 324), (114, 325, 327), (115, 328, 331), (116, 331, 332), (117, 332, 339), (118, 340, 342),
    (119, 343, 348), (120, 349, 355), (121, 356, 357), (122, 357, 359), (123, 359, 360), (124, 361, 365),
    (125, 366, 372), (126, 373, 376), (127, 377, 380), (128, 381, 383), (129, 384, 387), (130, 388, 392),
    (131, 392, 393), (132, 393, 400), (133, 401, 405), (134, 405, 406), (135, 265, 283), (136, 310, 324),
    (137, 393, 405), (138, 214, 228), (139, 236, 249), (140, 250, 283), (141, 284, 405), (142, 291, 303),
    (143, 310, 339), (144, 340, 405), (145, 265, 283), (146, 349, 380), (147, 408, 409), (148, 409, 410),
    (149, 411, 418), (150, 418, 419), (151, 420, 425), (152, 426, 433), (153, 434, 437), (154, 438, 443),
    (155, 444, 447), (156, 448, 452), (157, 453, 460), (158, 461, 467), (159, 468, 474), (160, 475, 476),
    (161, 476, 478), (162, 478, 479), (163, 480, 484), (164, 484, 485), (165, 420, 437), (166, 426, 437),
    (167, 420, 437), (168, 438, 443), (169, 448, 460), (170, 461, 484);
CREATE TABLE verb (id INTEGER, text VARCHAR, prob FLOAT);
INSERT INTO verb VALUES
    (27, 'start', 1.0), (28, 'terminate', 1.0), (29, 'remain', 1.0), (30, 'notify', 1.0), (31, 'pay', 1.0),
    (44, 'make', 0.9), (77, 'commence', 0.9), (83, 'continue', 0.9), (98, 'renew', 0.9), (111, 'give', 0.9),
    (112, 'write', 0.9), (155, 'pay', 0.9);
CREATE TABLE noun (id INTEGER, text VARCHAR, prob FLOAT);
INSERT INTO noun VALUES
    (32, 'effective date', 1.0), (33, 'expiration date', 1.0), (34, 'term', 1.0), (35, 'notice', 1.0),
    (36, 'agreement', 1.0), (37, 'payment', 1.0), (38, 'service', 0.9), (39, 'agreement', 0.9),
    (40, 'services agreement', 0.9), (42, 'agreement', 0.9), (52, 'alder', 0.9), (53, 'tool', 0.9),
    (61, 'alder tool', 0.9), (55, 'inc.', 0.9), (57, 'birch', 0.9), (58, 'freight', 0.9), (59, 'llc', 0.9),
    (62, 'birch freight llc', 0.9), (63, 'freight llc', 0.9), (18, 'term', 0.9), (72, 'term', 0.9),
    (75, 'agreement', 0.9), (80, 'date', 0.9), (97, 'agreement', 0.9), (107, 'term', 0.9),
    (135, 'term', 0.9), (110, 'party', 0.9), (113, 'notice', 0.9), (136, 'written notice', 0.9),
    (117, 'renewal', 0.9), (127, 'end', 0.9), (133, 'term', 0.9), (137, 'current term', 0.9),
    (149, 'payment', 0.9), (151, 'birch', 0.9), (152, 'freight', 0.9), (153, 'llc', 0.9),
    (165, 'birch freight llc', 0.9), (166, 'freight llc', 0.9), (157, 'invoice', 0.9);
CREATE TABLE phrase (id INTEGER, text VARCHAR, prob FLOAT);
INSERT INTO phrase VALUES
    (23, 'This Agreement', 0.8), (24, 'this Agreement', 0.8), (25, 'the date hereof', 0.8),
    (26, 'This Agreement', 0.8), (64, 'This Agreement', 0.9), (65, 'as of May 22, 2000', 0.9),
    (66, 'between Alder Tools, Inc. and Birch Freight LLC', 0.9), (91, 'The term of this Agreement', 0.9),
    (92, 'shall', 0.9), (93, 'on the date', 0.9), (94, 'hereof', 0.9), (95, 'for two (2) years', 0.9),
    (138, 'This Agreement', 0.9), (139, 'automatically', 0.9),
    (140, 'for successive one (1) year terms', 0.9),
    (141, 'unless either party gives written notice of non-renewal at least ninety (90) days before the end of the then-current term', 0.9),
    (142, 'either party', 0.9), (143, 'written notice of non-renewal', 0.9),
    (144, 'at least ninety (90) days before the end of the then-current term', 0.9),
    (145, 'one (1) year terms', 0.9), (146, 'ninety (90) days before the end', 0.9),
    (167, 'Birch Freight LLC', 0.9), (168, 'shall', 0.9), (169, 'each invoice', 0.9),
    (170, 'within thirty (30) days', 0.9);
CREATE TABLE num (id INTEGER, text VARCHAR, type VARCHAR, prob FLOAT);
INSERT INTO num VALUES
    (6, 'May 22, 2000', 'DATE', 0.99), (8, '1', 'CARDINAL', 0.9), (10, 'two (2) years', 'PERIOD', 0.99),
    (12, 'one (1) year', 'PERIOD', 0.99), (13, 'ninety (90) days', 'PERIOD', 0.99),
    (15, '2', 'CARDINAL', 0.9), (17, 'thirty (30) days', 'PERIOD', 0.99);
CREATE TABLE date (id INTEGER, value DATE, prob FLOAT);
INSERT INTO date VALUES
    (6, '2000-05-22', 0.99);
CREATE TABLE period (id INTEGER, value INTERVAL, prob FLOAT);
INSERT INTO period VALUES
    (10, INTERVAL '24 months 0 days', 0.99), (12, INTERVAL '12 months 0 days', 0.99),
    (13, INTERVAL '0 months 90 days', 0.99), (17, INTERVAL '0 months 30 days', 0.99);
CREATE TABLE arg (verb_id INTEGER, phrase_id INTEGER, role VARCHAR, prob FLOAT);
INSERT INTO arg VALUES
    (44, 64, 'arg1', 0.85), (44, 42, 'arg1', 0.85), (44, 65, 'argm_tmp', 0.85), (44, 6, 'argm_tmp', 0.85),
    (44, 66, 'argm_adv', 0.85), (44, 53, 'argm_adv', 0.85), (44, 61, 'argm_adv', 0.85),
    (77, 91, 'arg1', 0.85), (77, 72, 'arg1', 0.85), (77, 92, 'argm_mod', 0.85), (77, 93, 'argm_tmp', 0.85),
    (77, 80, 'argm_tmp', 0.85), (77, 94, 'argm_adv', 0.85), (83, 91, 'arg1', 0.75), (83, 72, 'arg1', 0.75),
    (83, 95, 'argm_tmp', 0.85), (83, 10, 'argm_tmp', 0.85), (98, 138, 'arg1', 0.85), (98, 97, 'arg1', 0.85),
    (98, 139, 'argm_mnr', 0.85), (98, 140, 'argm_tmp', 0.85), (98, 107, 'argm_tmp', 0.85),
    (98, 135, 'argm_tmp', 0.85), (98, 141, 'argm_adv', 0.85), (111, 142, 'arg0', 0.85),
    (111, 110, 'arg0', 0.85), (111, 143, 'arg1', 0.85), (111, 113, 'arg1', 0.85), (111, 136, 'arg1', 0.85),
    (111, 144, 'argm_tmp', 0.85), (111, 127, 'argm_tmp', 0.85), (98, 145, 'argm_tmp', 0.6),
    (111, 146, 'argm_tmp', 0.6), (155, 167, 'arg0', 0.85), (155, 153, 'arg0', 0.85),
    (155, 165, 'arg0', 0.85), (155, 166, 'arg0', 0.85), (155, 168, 'argm_mod', 0.85),
    (155, 169, 'arg1', 0.85), (155, 157, 'arg1', 0.85), (155, 170, 'argm_tmp', 0.85),
    (155, 17, 'argm_tmp', 0.85);
CREATE TABLE synonym (keyword_id INTEGER, word_id INTEGER, prob FLOAT);
INSERT INTO synonym VALUES
    (36, 39, 0.9), (36, 42, 0.9), (27, 44, 0.9), (34, 18, 0.9), (34, 72, 0.9), (36, 75, 0.9), (27, 77, 0.9),
    (29, 83, 0.9), (36, 97, 0.9), (34, 107, 0.9), (34, 135, 0.9), (35, 113, 0.9), (33, 117, 0.9),
    (33, 127, 0.9), (34, 133, 0.9), (29, 98, 0.9), (37, 149, 0.9), (31, 155, 0.9);
CREATE TABLE coref (a INTEGER, b INTEGER, text VARCHAR, prob FLOAT);
INSERT INTO coref VALUES
    (24, 23, 'this agreement', 0.8), (25, 6, 'the date hereof', 0.8), (26, 23, 'this agreement', 0.8);
CREATE TABLE overlap (a INTEGER, b INTEGER, prob FLOAT);
INSERT INTO overlap VALUES
    (64, 42, 0.9), (42, 64, 0.9), (65, 6, 0.9), (6, 65, 0.9), (66, 52, 0.9), (52, 66, 0.9), (66, 53, 0.9),
    (53, 66, 0.9), (66, 61, 0.9), (61, 66, 0.9), (66, 55, 0.9), (55, 66, 0.9), (66, 57, 0.9), (57, 66, 0.9),
    (66, 58, 0.9), (58, 66, 0.9), (66, 59, 0.9), (59, 66, 0.9), (66, 62, 0.9), (62, 66, 0.9), (66, 63, 0.9),
    (63, 66, 0.9), (91, 72, 0.9), (72, 91, 0.9), (91, 75, 0.9), (75, 91, 0.9), (93, 80, 0.9), (80, 93, 0.9),
    (95, 10, 0.9), (10, 95, 0.9), (135, 12, 0.9), (12, 135, 0.9), (138, 97, 0.9), (97, 138, 0.9),
    (140, 12, 0.9), (12, 140, 0.9), (140, 107, 0.9), (107, 140, 0.9), (140, 135, 0.9), (135, 140, 0.9),
    (141, 110, 0.9), (110, 141, 0.9), (141, 113, 0.9), (113, 141, 0.9), (141, 136, 0.9), (136, 141, 0.9),
    (141, 117, 0.9), (117, 141, 0.9), (141, 13, 0.9), (13, 141, 0.9), (141, 127, 0.9), (127, 141, 0.9),
    (141, 133, 0.9), (133, 141, 0.9), (141, 137, 0.9), (137, 141, 0.9), (142, 110, 0.9), (110, 142, 0.9),
    (143, 113, 0.9), (113, 143, 0.9), (143, 136, 0.9), (136, 143, 0.9), (143, 117, 0.9), (117, 143, 0.9),
    (144, 13, 0.9), (13, 144, 0.9), (144, 127, 0.9), (127, 144, 0.9), (144, 133, 0.9), (133, 144, 0.9),
    (144, 137, 0.9), (137, 144, 0.9), (145, 12, 0.9), (12, 145, 0.9), (145, 107, 0.9), (107, 145, 0.9),
    (145, 135, 0.9), (135, 145, 0.9), (146, 13, 0.9), (13, 146, 0.9), (146, 127, 0.9), (127, 146, 0.9),
    (167, 151, 0.9), (151, 167, 0.9), (167, 152, 0.9), (152, 167, 0.9), (167, 153, 0.9), (153, 167, 0.9),
    (167, 165, 0.9), (165, 167, 0.9), (167, 166, 0.9), (166, 167, 0.9), (169, 157, 0.9), (157, 169, 0.9),
    (170, 17, 0.9), (17, 170, 0.9);
CREATE TABLE section (id INTEGER, parent_id INTEGER, number VARCHAR, heading VARCHAR, prob FLOAT);
INSERT INTO section VALUES
    (1, 0, '', 'SERVICES AGREEMENT', 0.95), (2, 0, '1', 'Term', 0.95), (3, 0, '2', 'Payment', 0.95);
CREATE TABLE sentence (id INTEGER, position INTEGER, section_id INTEGER, words VARCHAR, prob FLOAT);
INSERT INTO sentence VALUES
    (4, 1, 1, ' services agreement ', 0.95),
    (5, 2, 1, ' this agreement is made as of <date> between alder tools , inc . and birch freight llc . ', 0.95),
    (7, 3, 2, ' 1 . term . ', 0.95),
    (9, 4, 2, ' the term of this agreement shall commence on the date hereof and continue for <period> . ', 0.95),
    (11, 5, 2, ' this agreement renews automatically for successive <period> terms unless either party gives written notice of non renewal at least <period> before the end of the then current term . ', 0.95),
    (14, 6, 3, ' 2 . payment . ', 0.95),
    (16, 7, 3, ' birch freight llc shall pay each invoice within <period> . ', 0.95);
CREATE TABLE token (id INTEGER, sentence_id INTEGER, lemma VARCHAR, pos VARCHAR, dep VARCHAR, head_id INTEGER, prob FLOAT);
INSERT INTO token VALUES
    (38, 4, 'service', 'NOUN', 'compound', 39, 0.9), (39, 4, 'agreement', 'NOUN', 'root', 39, 0.9),
    (41, 5, 'this', 'DET', 'det', 42, 0.9), (42, 5, 'agreement', 'PROPN', 'nsubjpass', 44, 0.9),
    (43, 5, 'be', 'AUX', 'auxpass', 44, 0.9), (44, 5, 'make', 'VERB', 'root', 44, 0.9),
    (45, 5, 'as', 'ADP', 'prep', 44, 0.9), (46, 5, 'of', 'ADP', 'prep', 45, 0.9),
    (47, 5, 'may', 'PROPN', 'pobj', 46, 0.9), (48, 5, '22', 'NUM', 'nummod', 47, 0.9),
    (49, 5, ',', 'PUNCT', 'punct', 47, 0.9), (50, 5, '2000', 'NUM', 'nummod', 47, 0.9),
    (51, 5, 'between', 'ADP', 'prep', 44, 0.9), (52, 5, 'alder', 'PROPN', 'compound', 53, 0.9),
    (53, 5, 'tool', 'PROPN', 'pobj', 51, 0.9), (54, 5, ',', 'PUNCT', 'punct', 53, 0.9),
    (55, 5, 'inc.', 'PROPN', 'conj', 53, 0.9), (56, 5, 'and', 'CCONJ', 'cc', 55, 0.9),
    (57, 5, 'birch', 'PROPN', 'compound', 59, 0.9), (58, 5, 'freight', 'PROPN', 'compound', 59, 0.9),
    (59, 5, 'llc', 'PROPN', 'conj', 55, 0.9), (60, 5, '.', 'PUNCT', 'punct', 44, 0.9),
    (67, 7, '1', 'X', 'meta', 69, 0.9), (68, 7, '.', 'X', 'punct', 67, 0.9),
    (69, 7, 'term', 'PROPN', 'root', 69, 0.9), (70, 7, '.', 'PUNCT', 'punct', 69, 0.9),
    (71, 9, 'the', 'DET', 'det', 72, 0.9), (72, 9, 'term', 'NOUN', 'nsubj', 77, 0.9),
    (73, 9, 'of', 'ADP', 'prep', 72, 0.9), (74, 9, 'this', 'DET', 'det', 75, 0.9),
    (75, 9, 'agreement', 'PROPN', 'pobj', 73, 0.9), (76, 9, 'shall', 'AUX', 'aux', 77, 0.9),
    (77, 9, 'commence', 'VERB', 'root', 77, 0.9), (78, 9, 'on', 'ADP', 'prep', 77, 0.9),
    (79, 9, 'the', 'DET', 'det', 80, 0.9), (80, 9, 'date', 'NOUN', 'pobj', 78, 0.9),
    (81, 9, 'hereof', 'ADJ', 'advmod', 77, 0.9), (82, 9, 'and', 'CCONJ', 'cc', 77, 0.9),
    (83, 9, 'continue', 'VERB', 'conj', 77, 0.9), (84, 9, 'for', 'ADP', 'prep', 83, 0.9),
    (85, 9, 'two', 'NUM', 'nummod', 89, 0.9), (86, 9, '(', 'PUNCT', 'punct', 87, 0.9),
    (87, 9, '2', 'NUM', 'nummod', 89, 0.9), (88, 9, ')', 'PUNCT', 'punct', 89, 0.9),
    (89, 9, 'year', 'NOUN', 'pobj', 84, 0.9), (90, 9, '.', 'PUNCT', 'punct', 77, 0.9),
    (96, 11, 'this', 'DET', 'det', 97, 0.9), (97, 11, 'agreement', 'PROPN', 'nsubj', 98, 0.9),
    (98, 11, 'renew', 'VERB', 'root', 98, 0.9), (99, 11, 'automatically', 'ADV', 'advmod', 98, 0.9),
    (100, 11, 'for', 'ADP', 'prep', 98, 0.9), (101, 11, 'successive', 'ADJ', 'amod', 102, 0.9),
    (102, 11, 'one', 'NUM', 'nummod', 107, 0.9), (103, 11, '(', 'PUNCT', 'punct', 104, 0.9),
    (104, 11, '1', 'NUM', 'nummod', 106, 0.9), (105, 11, ')', 'PUNCT', 'punct', 104, 0.9),
    (106, 11, 'year', 'NOUN', 'compound', 107, 0.9), (107, 11, 'term', 'NOUN', 'pobj', 100, 0.9),
    (108, 11, 'unless', 'ADP', 'mark', 111, 0.9), (109, 11, 'either', 'DET', 'det', 110, 0.9),
    (110, 11, 'party', 'NOUN', 'nsubj', 111, 0.9), (111, 11, 'give', 'VERB', 'advcl', 98, 0.9),
    (112, 11, 'write', 'VERB', 'amod', 113, 0.9), (113, 11, 'notice', 'NOUN', 'dobj', 111, 0.9),
    (114, 11, 'of', 'ADP', 'prep', 113, 0.9), (115, 11, 'non', 'ADJ', 'pobj', 114, 0.9),
    (116, 11, '-', 'NOUN', 'pobj', 114, 0.9), (117, 11, 'renewal', 'NOUN', 'pobj', 114, 0.9),
    (118, 11, 'at', 'ADP', 'advmod', 119, 0.9), (119, 11, 'least', 'ADJ', 'advmod', 120, 0.9),
    (120, 11, 'ninety', 'NUM', 'nummod', 122, 0.9), (121, 11, '(', 'PUNCT', 'punct', 122, 0.9),
    (122, 11, '90', 'NUM', 'nummod', 124, 0.9), (123, 11, ')', 'PUNCT', 'punct', 122, 0.9),
    (124, 11, 'day', 'NOUN', 'npadvmod', 125, 0.9), (125, 11, 'before', 'ADP', 'prep', 111, 0.9),
    (126, 11, 'the', 'DET', 'det', 127, 0.9), (127, 11, 'end', 'NOUN', 'pobj', 125, 0.9),
    (128, 11, 'of', 'ADP', 'prep', 127, 0.9), (129, 11, 'the', 'DET', 'det', 133, 0.9),
    (130, 11, 'then', 'ADV', 'advmod', 132, 0.9), (131, 11, '-', 'PUNCT', 'punct', 132, 0.9),
    (132, 11, 'current', 'ADJ', 'amod', 133, 0.9), (133, 11, 'term', 'NOUN', 'pobj', 128, 0.9),
    (134, 11, '.', 'PUNCT', 'punct', 98, 0.9), (147, 14, '2', 'X', 'meta', 149, 0.9),
    (148, 14, '.', 'PUNCT', 'punct', 147, 0.9), (149, 14, 'payment', 'NOUN', 'root', 149, 0.9),
    (150, 14, '.', 'PUNCT', 'punct', 149, 0.9), (151, 16, 'birch', 'PROPN', 'compound', 152, 0.9),
    (152, 16, 'freight', 'PROPN', 'compound', 153, 0.9), (153, 16, 'llc', 'PROPN', 'nsubj', 155, 0.9),
    (154, 16, 'shall', 'AUX', 'aux', 155, 0.9), (155, 16, 'pay', 'VERB', 'root', 155, 0.9),
    (156, 16, 'each', 'DET', 'det', 157, 0.9), (157, 16, 'invoice', 'NOUN', 'dobj', 155, 0.9),
    (158, 16, 'within', 'ADP', 'prep', 155, 0.9), (159, 16, 'thirty', 'NUM', 'nmod', 161, 0.9),
    (160, 16, '(', 'PUNCT', 'punct', 161, 0.9), (161, 16, '30', 'NUM', 'nummod', 163, 0.9),
    (162, 16, ')', 'PUNCT', 'punct', 163, 0.9), (163, 16, 'day', 'NOUN', 'pobj', 158, 0.9),
    (164, 16, '.', 'PUNCT', 'punct', 155, 0.9);
CREATE TABLE context (id INTEGER, sentence_id INTEGER, before VARCHAR, after VARCHAR);
INSERT INTO context VALUES
    (6, 5, ' this agreement is made as of ', ' between alder tools , inc . and birch freight llc . '),
    (10, 9, ' the term of this agreement shall commence on the date hereof and continue for ', ' . '),
    (12, 11, ' this agreement renews automatically for successive ', ' terms unless either party gives written notice of non renewal at least <period> before the end of the then current term . '),
    (13, 11, ' this agreement renews automatically for successive <period> terms unless either party gives written notice of non renewal at least ', ' before the end of the then current term . '),
    (17, 16, ' birch freight llc shall pay each invoice within ', ' . '), (18, 7, ' 1 . ', ' . '),
    (19, 4, ' ', ' '), (20, 5, ' this agreement is made as of <date> between ', ' and birch freight llc . '),
    (21, 5, ' this agreement is made as of <date> between alder tools , inc . and ', ' . '),
    (22, 16, ' ', ' shall pay each invoice within <period> . ');
CREATE TABLE quantity (id INTEGER, value DOUBLE, prob FLOAT);
INSERT INTO quantity VALUES
    (8, 1.0, 0.9), (15, 2.0, 0.9);
CREATE TABLE incomplete (id INTEGER, reason VARCHAR, year INTEGER, month INTEGER, day INTEGER, prob FLOAT);
CREATE TABLE num_note (id INTEGER, note VARCHAR);
CREATE TABLE definition (id INTEGER, term VARCHAR, form VARCHAR, prob FLOAT);
CREATE TABLE term_use (id INTEGER, term VARCHAR, prob FLOAT);
INSERT INTO term_use VALUES
    (18, 'term', 0.95);
CREATE TABLE name (id INTEGER, text VARCHAR, kind VARCHAR, prob FLOAT);
INSERT INTO name VALUES
    (19, 'SERVICES AGREEMENT', 'other', 0.7), (20, 'Alder Tools, Inc.', 'organisation', 0.95),
    (21, 'Birch Freight LLC', 'organisation', 0.95), (22, 'Birch Freight LLC', 'organisation', 0.95);
CREATE TABLE answer (question VARCHAR, value VARCHAR, status VARCHAR, score DOUBLE, rank INTEGER, chosen BOOLEAN, rule VARCHAR, quote VARCHAR, start_char INTEGER, end_char INTEGER, page INTEGER, note VARCHAR, source VARCHAR, evidence_id INTEGER, date DATE, period INTERVAL);
INSERT INTO answer VALUES
    ('agreement_date', '2000-05-22', 'stated', 1.0, 1, true, 'made on a date', 'This Agreement is made as of May 22, 2000 between Alder Tools, Inc. and Birch Freight LLC.', 20, 110, NULL, NULL, NULL, 6, '2000-05-22', NULL),
    ('effective_date', '2000-05-22', 'stated', 0.999, 1, true, 'starts on the date of the contract', 'The term of this Agreement shall commence on the date hereof and continue for two (2) years.', 121, 213, NULL, NULL, NULL, 9, '2000-05-22', NULL),
    ('expiration_date', '2002-05-22', 'computed', 1.0, 1, true, 'start plus term', 'The term of this Agreement shall commence on the date hereof and continue for two (2) years.', 121, 213, NULL, NULL, NULL, 10, '2002-05-22', NULL),
    ('expiration_date', '2001-05-22', 'computed', 0.0, 2, false, 'start plus term', 'This Agreement renews automatically for successive one (1) year terms unless either party gives written
notice of non-renewal at least ninety (90) days before the end of the then-current term.', 214, 406, NULL, NULL, NULL, 12, '2001-05-22', NULL),
    ('renewal_term', 'P1Y', 'stated', 1.0, 1, true, 'renews for a period', 'This Agreement renews automatically for successive one (1) year terms unless either party gives written
notice of non-renewal at least ninety (90) days before the end of the then-current term.', 214, 406, NULL, NULL, NULL, 12, NULL, INTERVAL '12 months 0 days'),
    ('renewal_term', 'P2Y', 'inferred', 0.0, 2, false, 'renews, perhaps for the same length', 'This Agreement renews automatically for successive one (1) year terms unless either party gives written
notice of non-renewal at least ninety (90) days before the end of the then-current term.', 214, 406, NULL, NULL, NULL, 11, NULL, INTERVAL '24 months 0 days'),
    ('notice_period', 'P90D', 'stated', 1.0, 1, true, 'before the term ends', 'This Agreement renews automatically for successive one (1) year terms unless either party gives written
notice of non-renewal at least ninety (90) days before the end of the then-current term.', 214, 406, NULL, NULL, NULL, 13, NULL, INTERVAL '0 months 90 days');
CREATE TABLE detail (name VARCHAR, value VARCHAR, rule VARCHAR, quote VARCHAR, start_char INTEGER, end_char INTEGER, page INTEGER, evidence_id INTEGER);
INSERT INTO detail VALUES
    ('party', 'Alder Tools, Inc.', 'named as a party', 'This Agreement is made as of May 22, 2000 between Alder Tools, Inc. and Birch Freight LLC.', 20, 110, NULL, 20),
    ('party', 'Birch Freight LLC', 'named as a party', 'This Agreement is made as of May 22, 2000 between Alder Tools, Inc. and Birch Freight LLC.', 20, 110, NULL, 21),
    ('renewal_kind', 'automatic', 'how the renewal clause is worded', 'This Agreement renews automatically for successive one (1) year terms unless either party gives written
notice of non-renewal at least ninety (90) days before the end of the then-current term.', 214, 406, NULL, 11),
    ('term_length', 'P2Y', 'length of the first term', 'The term of this Agreement shall commence on the date hereof and continue for two (2) years.', 121, 213, NULL, 10),
    ('term_start', '2000-05-22', 'start of the first term', 'The term of this Agreement shall commence on the date hereof and continue for two (2) years.', 121, 213, NULL, 10),
    ('title', 'SERVICES AGREEMENT', 'first name of a kind of document', 'SERVICES AGREEMENT', 0, 18, NULL, 19);
CREATE TABLE correction (id INTEGER, question VARCHAR, value VARCHAR, note VARCHAR, set_at TIMESTAMP, source_sha256 VARCHAR, state VARCHAR);
CREATE TABLE amendment (id INTEGER, database VARCHAR, name VARCHAR, sha256 VARCHAR, dated DATE, question VARCHAR, value VARCHAR, status VARCHAR, score DOUBLE, quote VARCHAR, start_char INTEGER, end_char INTEGER, page INTEGER);
