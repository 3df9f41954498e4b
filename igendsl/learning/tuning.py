"""The thresholds of the script, condition and wording learners, each with its reason."""

from igendsl.learning.subjects import LEAST_SUBJECTS

__all__ = ["LEAST_SUBJECTS"]

# Shares

NEARLY_ALL = 0.85
"""All but slips: writers and their data go wrong in up to a tenth of the texts."""

ALL_BUT_LUCK = 0.99
"""All but the odd text in which a number happens to equal some field."""

SURE = 0.9
"""Enough to call a whole group of entities `she` or `it`, which is wrong where it is not right."""

MOSTLY = 0.6
"""A clear majority."""

SOMETIMES = 0.2
"""Too often for slips."""

SELDOM = 0.1
"""No more often than slips."""

LEAST_RECURRENCE = 2
"""The subjects whose texts must share a word or a wording. No typo is made twice alike."""

# Conditions

CLEAR_BITS = 3.0
"""The bits by which a test must pay for itself: luck gives so many one time in eight at most."""

PURITY = 0.25
"""The prior count of each outcome. Below a half, it expects a writer's choices to be rules."""

CATEGORICAL, MOST_CATEGORIES = 0.8, 60
"""A field is a category if values that several subjects share are this share of it, and so few."""

MOST_CLOSED_VALUES = 2
"""A wording seen with so few values is kept to them. With more it is the wording for the rest."""

MOST_IN_ANY_ORDER = 12
"""Any set of months may have its own words. Among more numbers, a set with holes is luck."""

LOOKED_AHEAD = 5
"""The fields whose best tests are judged with the best next one, as two may beat the best test."""

MOST_THRESHOLDS = 130
"""The round numbers tried for a term: enough for every whole percentage or age."""

DEAREST_TESTED = 6
"""The cost of the dearest unprinted term that a wording may depend on: a gap, ratio or change."""

# Limits of the search, which keep its time in step with the corpus

DEEPEST_FIELD = 5
MOST_TERMS, MOST_PAIRED, MOST_TRIPLED = 600, 26, 7
MOST_COUNTED_VALUES, MOST_COUNTED_BOUNDS = 5, 12
MOST_TESTS, MOST_LABELS = 12_000, 48
MOST_SHAPES, COMMON_SHAPES = 1500, 40
VALUES_SAMPLED, NUMBERS_SAMPLED, FINALISTS = 200, 200, 5

# Accounts of numbers

BITS_A_HIT = 3.0
"""What one more text explained is worth against a term's cost: about one decimal digit."""

BITS_A_COST = 2.0
"""The evidence that a term needs for each bit of its cost, as it is the best of very many."""

FAR_FETCHED = 20.0
"""Numbers that hold fewer bits could not bear out a conversion, or a formula of three."""

ROWS_PROBED = 16
"""An account that gives a third of the numbers is missed in so many rows one time in 600."""

LEAST_TO_FIT = 6
"""The different numbers needed before a factor and a shift, two free choices, may explain them."""

# Selection

LEAST_F = 0.8
"""The F that sets the bar for a fact, at least: the best rules for a corpus that is hard to
predict would select what most of its texts leave out."""

SELECTION_BITS, RULE_EVIDENCE, LIMIT_EVIDENCE = 6.0, 1.7, 2.5
"""The bits that a test must save, as one is sought for every attribute; and the standard errors,
by subject, by which its rule must win. Three who agree give 1.7. A limit has only these."""

LEAST_PROMISE = 7.0
"""The chi-square below which a path is not searched: no test on it could save those bits."""

COMMON_PATTERN = 0.02
"""The share of an attribute's subjects that a word of its values needs, to mark a kind of them."""

SAME_PLACE = 0.35
"""The share of their mentions that two attributes must have after the same word, to be rivals."""

NEAR_TIE = 0.15
"""A share so close to its bar is no reason to change a line that was learned before."""

OWED = 0.9
"""Texts that say this share of some facts owe them all, and the rest are lapses."""

FEW_MISFITS = 0.01
"""The share of an attribute's values that must be misfits, for a line about them to be worth it."""

LEAST_GAIN = 0.01
"""What a test must gain, for each fact of its attribute, to be worth reading."""

MOST_RULE_TESTS, LONGEST_LIMIT, MOST_FLAGS = 3, 10, 12
"""The tests that one `and` joins, the greatest `first N`, and the words or types tried."""

# Order

SEQUENCE_GAIN = 4
"""The further texts that a remembered order must get right. At 3, twice the lines do no better."""

TEXTS_COMPARED, BETTER_SCHEMA = 300, 0.02
"""The texts on which a new schema meets the standing one, and how much more of their order or their
breaks it must get right. A swap of two steps that writers put either way gains less."""

# Scripts

PROMISING = 0.4
"""The share of sentences whose word pairs must all recur, values aside, for a closer look."""

REGULAR = 0.5
"""The share of sentences that must be made of recurring runs of words for a script to be tried."""

SCRIPT_EXPLAINS = 0.4
"""The share of sentences that a script must account for; else the texts are free prose."""

TEXTS_PROBED, MOST_SCRIPT_TEXTS = 150, 2000
"""Among more texts than the first, free prose repeats itself too. Past the second, none is new."""

FIRST_PROBED, SELDOM_REGULAR, SELDOM_REPEATING = 50, 0.3, 0.45
"""The texts of a large corpus that are read first. Biographies by many hands have 0.2 of their
sentences regular in so few, and 0.3 of the texts repeat one; reports by rule have over 0.8."""

MOSTLY_SAID, MOSTLY_SAID_WITH_VALUES = 0.8, 0.5
"""How often a part that nothing predicts must be there to be kept. Bare words may be a claim."""

LEAST_NARROWED = 8
"""With fewer texts of one paraphrase left, the rest of its sentence is learned from all."""

SPARSE = 3
"""So many fields that a record may lack make more companies of facts than the texts show."""

NEAR_ONE = 5
"""A count that was seen so low may be one in a new record."""

MUCH_ALIKE = 0.5
"""The likeness at which two sentences that never meet are taken for one with a choice in it."""

WORDS_A_VALUE = 2
"""Sentences that print the same field are likelier rivals than those that share a word."""

CHANCE = 0.05
"""What happens by luck less often than this is taken for a rule. Among all words, its square."""

LEAST_MEETINGS = 2
"""How often two unlike sentences would meet by chance, if their never meeting is to count."""

IN_A_ROW, MOST_CELLS = 0.5, 6000
"""The share of the rows that must directly follow another for the pairs to be a table of periods;
and its rows times the columns that are compared with earlier rows, which bounds the time."""

MOST_RIVALS = 2
"""The other accounts of a value that must agree with it. More would only lengthen the rule."""

CONFINED_BITS = 10.0
"""The bits against luck, if a word or a sentence is to keep to the kind of case that its texts had.
Some hundreds of words and kinds are tried."""

MOST_END_BOUNDS = 25
"""The round numbers tried as the end of a wording's range: every fifth of a hundred."""

FEW_WITNESSES = 6
"""Among thousands of tests, some pick out fewer texts than this by luck."""

DEAREST_SHARED = 2
"""The cost of the dearest number that a sentence may be about unsaid: a total or an extreme."""

CLOSELY_SEEN = 2
"""Whole numbers that span no more than so many for each text may well fall on a threshold."""

EDGE_TOKENS = 3
"""The tokens by which a sentence's ending or beginning is known: `liegt im 2`, `Gleis ist 2`."""

LONGEST_ABBREVIATION, LONGEST_TITLE, LONGEST_ORDINAL = 7, 4, 3
"""The letters of `einschl.`; of `prof.`, before a name; and the digits of `100. Geburtstag`."""

MOST_BANDS = 4
"""The commonest words that are tried as an end of a scale. Each try may be lucky."""

# Paraphrases

ODD_FACTS, ODD_WORDS, SLIPS_OF_A_KIND = 0.01, 0.02, 0.05
"""How often a slip drops a sentence or names another thing; takes the words of one other case; and
gets a number wrong or mixes up two cases. Clearly more than that is a choice of the writer's."""

FAR_RARER, APART_BITS = 2.5, 20.0
"""A wording has strayed into a branch where it is so many times rarer than at home, if the two
branches' wordings differ by so many bits. A test that divides paraphrases by luck gives some 12."""

FEW_SIZES = 24
"""A formula with no more values than a day has hours is too coarse to stand in for another."""

LEAST_WORDING = 0.04
"""The share of like cases that a wording needs to be one of the writer's, and no repeated typo."""

MOST_FEATURES, MOST_FOUND = 128, 16
"""The words and pairs of words searched at one place, and the tests found: more are seldom new."""

LEAST_VOICE = 0.15
"""The share of the texts that a way of putting things needs to be learned apart: above slips."""

MOST_VOICES, MOST_NARROWINGS, MOST_DIVISIONS = 3, 3, 4
"""The voices tried, the voices within a voice, and the tests that divide the cases among voices."""

MOST_TRIES = 16
"""The attempts at one sentence, or at the whole text. Three voices on both sides of two tests."""

MOST_WORK = 8000
"""The trees that attempts at the whole text may build in all: some seconds' worth."""

ALL_VOICES = 12
"""Among so many texts, each of three wordings turns up 99 times in 100."""

UNFOUNDED, UNTRIED, A_WORD = 2.0, 0.2, 0.01
"""What rules are charged, where a case with no wording costs one: more for a wording that no like
case bears out; a little for branches that no one text takes together; and a trifle for length."""

# Languages

KNOWN_WORDS = 0.8
"""The share of the writers' own words that a pack must know for the texts to be in its language."""

TELLING_WORDS = 6
"""The words that one text needs to show its language. Dutch too has `is` and `in`."""

SURE_LANGUAGE = 0.5
"""The identifier's confidence below which the language is left undetermined."""

# The trial
RARE_WORD = 0.025
"""The share of the texts below which a word is one writer's whim. A paraphrase has far more."""

FEW_TEXTS = 2500
"""Up to so many, every text counts: the rules are learned again with the held-out pairs."""

HELD_OUT_OF_FEW, HELD_OUT_OF_MANY = 5, 64
"""One pair in so many is held out. Of many, these few are tried and never learned from."""

MOST_TRIED = 100
"""More pairs than this would add time, and move the report by a few points at most."""

LEAST_TO_TRY = 12
"""With fewer pairs left to learn from, a trial would show only that they are too few."""

# Words that go with facts

MOST_PAIRINGS, ROUNDS, SMOOTHING = 8_000_000, 6, 0.02
"""Words times sources that fit in memory; rounds until little moves; a count that rare ones
lose."""

CUE = 0.5
"""The chance that a word is there for a fact, at which it says that fact: likelier than not."""

CUED_ATTRIBUTE = 0.5
"""The share of an attribute's unprinted values that must have a cue. Below it, cues are luck."""

COMMON_VALUE = 0.05
"""The share of its attribute that a value must have for writers to have words of their own for
it."""

KIND_BITS, KIND_LIFT = 0.1, 3.0
"""The bits a text that a field must tell of how texts open and close, to pick their kind; and how
many times commoner a word must be in one kind than in the rest, to be a sign of it."""

MOST_KINDS, MARKED_KIND = 24, 0.5
"""The most kinds of text; and the share of one's texts that must ask or name nobody to mark it."""

SIGNED_KIND = 0.3
"""The share of a kind's statements that must have a word of its own, or it is plain."""

EXPLAINS_PRINTED, EXPLAINS_CUED, EXPLAINS_KIND, EXPLAINS_ANY = 0.04, 0.008, 0.003, 0.02
"""How often a source must bring a word to account for it. A value that is printed needs few words,
so a rare one beside it is likely another claim; a paraphrase or a question has many."""

ACROSS_SUBJECTS = 0.65
"""The share of the subjects that chance would spread a word over, which it must reach. A word that
keeps to fewer, as `mayor` does among leaders, says something of them that the record does not."""

# Wordings

MOST_PROSE_TEXTS, PROSE_BITS = 4000, 8.0
"""The texts searched for conditions, and the bits that one needs where many words are tried."""

ALTERNATIVE, MOST_ALTERNATIVES = 0.2, 3
"""A rival of the commonest wording is kept if it is used so often beside it, up to so many."""

MOST_FRAGMENTED = 1000
"""The most texts for which phrases are also taken from sentences that cannot be cut whole."""

OTHER_WORDS = 0.5
"""The same for a rival with a word of its own, which may claim what the commonest does not."""

HABIT = 0.1
"""The share of a fact's uses that must have words other than its name's, for those to be safe."""

SAME_SUBJECT = 0.7
"""The power to which the texts about one subject count, since a wording may suit that one alone."""

MINOR_CATEGORY, MANY_TEXTS = 0.03, 200
"""The share of a fact's uses below which a kind of phrase is not worth a line to review, unless so
many texts have it."""

EXPECTED, AVOIDED = 3.0, 0.2
"""Writers avoid a wording for a class of values if so many uses were due, and so few of them
came."""

SURELY_EXPECTED = 8.0
"""The same where every word of the values is tried, so that luck has many chances."""

BOUND_DESCRIPTION = 0.001
"""A description goes with a value if all its uses have that value, and luck is so unlikely."""

TAKES_ARTICLE = 0.7
"""The share of an attribute's values that must follow `the` for it to be no part of their names."""

BEFORE_NOUNS = 0.35
"""How often a common noun must follow `the` to need it: hasty writers drop far more than add."""

ALIKE = 0.4
"""The share of its attributes that an entity has in common with its kind."""

PRINTED = 0.5
"""A value printed so often for each paraphrase is always printed: `low` is not `one star`."""

LASTING, LASTING_PASSIVE = 1.0, 3.0
"""A verb follows the subject's tense if the living have its present so often for each past. A
passive needs more, since hasty writers put events in the present too: `is elected`."""

MOST_PATTERNS, PATTERN_LIFT = 8, 1.5
"""The words of values that a wording may ask for, and how much likelier each must make it."""

VALUES_FOR_PATTERNS = 20
"""The uses that can show a habit of their own, with no help from like wordings."""

FEW_VALUES = 12
"""An attribute with no more values than this may have wordings for single ones."""

PHRASED = 0.4
"""The share of a fact's uses that must follow a preposition for it to be a circumstance. The other
side of a contest does so in a third, and a place or date is the subject of a sentence in a few."""

ONE_END = 0.5
"""A wording whose margins all lie in so small a share at one end may say `narrowly` or `easily`."""

REDUCED = 0.3
"""The worth of a use from which an adjunct was cut, beside one that a writer wrote just so."""

LIKE_SIZE = 3
"""Two numbers whose usual sizes differ by more than this factor are not compared."""

MOST_JOINED = 6
"""The signs, comparisons and equalities whose pairs a word is tried against."""

COMBINED = 0.004
"""The share of its rarest fact's uses that a wording of several facts must have to earn its
line."""

MOST_TAGS, MOST_COMBINED = 8, 2500
"""The facts in one production, and the productions of several facts: more would not be read."""

LONGEST_LINE = 160
"""The characters in a line of a production, past which a reviewer has to scroll."""

LONGEST_LEAD = 3
"""The words that may lead to a value and be cut away with it: `au prix de`, `con motor de`."""

COMMON_SHAPE = 0.005
"""The share of the texts that must have a shape of sentence for it to be their writers' habit."""

EXAMPLE_CHARACTERS, MOST_ALIKE = 260_000, 8
"""The size of the examples, which bounds the time to load them, and those with the same tags."""

# Whole sentences

APT = {"relation": 1.0, "tense": 1.0, "change": 0.7, "category": 0.3, "size": 0.3}
APT |= {"sign": 0.2, "name": 0.1, "presence": 0.1, "joint": 0.1, "score": 2.0}
"""The odds that a word depends on each kind of difference between records, before its uses are
counted: where it stands beside the values, and some other word surely depends on the difference."""

FARTHER, UNLIKELY = 0.2, 0.15
"""What is left of those odds if the values are elsewhere in its sentence, and twice over if in
another; and if no word surely depends on the difference, or the word is a function word."""

DIRECTED = 2.0
"""The odds that a word such as `below` tells how the numbers beside it compare. One use then keeps
it to its side."""

TOLD_CATEGORY = 3.0
"""Those odds are so many times greater for a word that names no fact, and a category that some word
surely follows. Three uses of `visiting` then keep it to games at home."""

SURELY_TOLD, TELLS = 6.0, 3.0
"""The log odds against luck at which the best of some hundreds of words surely follows a
difference, and at which a given word does."""

WIDEST_END = 0.7
"""A word that spans a greater share of the sizes is not one for small or for large ones."""

FEW_SIDES = 3
"""Among more sides than a sign has, any few that a word was seen on could have been others."""

MOST_OMISSIONS, MOST_OMITTED = 14, 3
"""The stretches of a sentence that are tried, and those that may go at once."""

MOST_GRAFTS, MOST_STOCKS, A_GRAFT = 3, 300, 9.0
"""The phrases that may be added to one sentence, the sentences that are tried for each, and the
bits for one. Two sentences that writers had are cheaper."""

A_SENTENCE, A_PHRASE, NO_WORDING = 6.0, 22.0, 50.0
"""The bits that a text is charged for a sentence, for a fact that is left to a phrase, and for one
that is left to the fallback."""

A_NOUN, A_VERB = 2.0, 0.4
"""The charge for each bit of surprise at a word that names no fact. A noun may add a fact of its
own, as `by-election` does; a verb seldom more than a manner."""

AN_EDIT, A_LIMIT, NO_VERB, A_RISK = 1.5, 0.5, 15.0, 20.0
"""The bits for an omission or another filler, for a condition, for a sentence with no verb, and
for a word that is sure to be false."""

A_JUMP, FREE_JUMPS, A_LABEL = 2.0, 2, 35.0
"""The bits for each fact that a sentence leaves for later though the plan has it earlier; how many
it may leave for nothing, since writers' orders differ; and the bits for a sentence that is made of
an attribute's name, which is dearer than a phrase."""

A_SLIP, STYLED = 4.0, 0.4
"""The bits for three tokens in a row that only one writer has; and the share of the sentences that
must have none for a corpus to have a house style. Crowd workers' texts have 0.2 to 0.3, and reports
and notices 0.5 to 0.9."""

HASTY = 0.05
"""The share of texts with a slip of typing, past which no one sentence is trusted. Crowd workers
have about a quarter."""

A_USE, A_TELLING = 1.5, 4.0
"""The bits off for each doubling of a sentence's uses, and for its telling a rise or a fall."""

A_LINE, A_RECORD = 10.0, 2
"""The bits that the texts which use a line share; and a training record's weight beside one that
is made from it by changing a field."""

MOST_NEEDS, MOST_STARTS = 600, 40
"""The changed records that are tried, and the beginnings of one text that are kept."""

# Numbers and conditions in free prose

TEXTS_SEARCHED, MOST_GROUPS = 600, 40
"""The texts and the groups of numerals searched for formulas: more only repeat what these show."""

RULE, MOST_DISTINCTIONS = 0.8, 4
"""The share of each side of a test that the words must give away, slips and neutral words aside;
and the tests for one tag, enough for a scale of five words."""

# Matching

CERTAIN = 0.88
"""The most that an attribute's being usually said counts for a doubtful match: log odds of 2."""

CONTEXT_ODDS = 3.0
"""The log odds by which a context must favour one attribute to rule out another of equal value."""

SURE_COVERAGE, LEAST_COVERAGE = 0.7, 0.34
"""The share of a value's words that is surely it; and the least, over one word in three."""

NEGATION_REACH = 4
"""The words over which a negation holds, as in `not well suited to dogs`."""

OPENS_ALONE, OPENS, OPENS_INSTEAD = 0.15, 0.4, 0.6
"""The share of texts that a name must open: if it is the one name in nearly all of them, if the
entity has no other, and to displace one."""

LEAST_LISTED, MOST_UNSAFE = 0.15, 0.04
"""For a `split`: the share of texts that must list the items, which few ever do to an address; and
the share of values that it may break, which is small since a wrong split changes a fact."""
