"""The closed classes and the inflections of English, as far as idioms and similes need them.

Inflections are generated from the lexicon's words, and not guessed from a text's. A form that
does not exist ("mooned") costs nothing, so a few rules do the work of a dictionary. lemminflect
would add 0.3 s to every start, or seconds beside spaCy.
"""

import re


def word_set(words: str) -> frozenset[str]:
    """The words of a string, each also as people type it with no apostrophe."""
    spelled = set(words.split())
    real_words = {"were", "well", "its", "ill", "id", "shed", "wed", "hell", "shell", "ones"}
    return frozenset(spelled | ({word.replace("'", "") for word in spelled} - real_words))


ARTICLES = word_set("a an the")
QUANTIFIERS = word_set("no any some another many much more less few several such enough")
DETERMINERS = ARTICLES | QUANTIFIERS | word_set("this that these those all every each both what")
POSSESSIVES = word_set("my your his her its our their one's whose thy ur yer ya")
REFLEXIVES = word_set(
    "myself yourself himself herself itself ourselves yourselves themselves oneself urself"
)
PRONOUNS = REFLEXIVES | word_set("i me you u ya he him she her it we us they them em this that")
PARTICLES = word_set("up down off out away back in on over around home aside")
PREPOSITIONS = (PARTICLES - {"home", "back"}) | word_set(
    """about above across after against along among as at before behind below beneath beside
    between beyond by for from inside into like near of onto outside past round than through till
    to toward towards under until upon with within without"""
)
OBJECT_PRONOUNS = word_set("me you him her it us them")
CLAUSE_OPENERS = word_set("as than what where when while before till until if")
CONJUNCTIONS = word_set("and or but nor if when where while because so though although unless")
BE = word_set(
    """be am is are was were been being isn't aren't wasn't weren't ain't
    i'm you're he's she's it's we're they're that's there's who's what's"""
)
NEGATIONS = word_set(
    """not never without hardly barely scarcely cannot nor neither nobody don't doesn't didn't
    can't couldn't won't wouldn't shouldn't mustn't needn't isn't aren't wasn't weren't ain't
    hasn't haven't hadn't"""
)
AUXILIARIES = BE | word_set(
    """have has had having get gets got getting will would can could may might must shall should
    do does did to going gonna"""
)
INTENSIFIERS = word_set(
    """very absolute absolutely complete completely total totally utter utterly proverbial
    bloody damn damned goddamn fucking fuckin effing freaking frigging flipping blooming"""
)
FUNCTION_WORDS = DETERMINERS | POSSESSIVES | PRONOUNS | PREPOSITIONS | CONJUNCTIONS | BE | NEGATIONS

TRANSITIVE = word_set(
    """bear beat bite blow bore bring call carry catch cut drag draw drive get give hang haul have
    hit hold keep kick knock lay lead learn leave let love make nip pull push put read reduce roll
    rub run scare send set shoot show stab stop sweep take tear tell throw tide turn wipe wrap"""
)
"""Verbs whose object dictionaries tend to leave out, as in "keep at bay"."""

# Base, past, and the participle where it differs. Regular forms are generated as well.
_IRREGULAR_VERBS = """
    arise arose arisen, awake awoke awoken, bear bore borne/born, beat beat beaten/beat,
    become became become, begin began begun, bend bent, bet bet, bid bade bid, bind bound,
    bite bit bitten/bit, bleed bled, blow blew blown, break broke broken, breed bred,
    bring brought, build built, burn burnt, burst burst, bust bust, buy bought, cast cast,
    catch caught, choose chose chosen, cling clung, come came come, cost cost, creep crept,
    cut cut, deal dealt, dig dug, dive dove, do did done, draw drew drawn, dream dreamt,
    drink drank drunk, drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt,
    fight fought, find found, fit fit, flee fled, fling flung, fly flew flown,
    forget forgot forgotten, forgive forgave forgiven, freeze froze frozen, get got got/gotten,
    gild gilt, gird girt, give gave given, go went gone, grind ground, grow grew grown, hang hung,
    have had, hear heard, hide hid hidden, hit hit, hold held, hurt hurt, keep kept, kneel knelt,
    knit knit, know knew known, lay laid, lead led, lean leant, leap leapt, learn learnt,
    leave left, lend lent, let let, lie lay lain, light lit, lose lost, make made, mean meant,
    meet met, pay paid, plead pled, prove proved proven, put put, quit quit, read read,
    ride rode ridden, ring rang rung, rise rose risen, run ran run, say said, see saw seen,
    seek sought, sell sold, send sent, set set, sew sewed sewn, shake shook shaken, shed shed,
    shine shone, shit shat, shoot shot, show showed shown, shrink shrank shrunk, shut shut,
    sing sang sung, sink sank sunk, sit sat, slay slew slain, sleep slept, slide slid,
    sling slung, smell smelt, sow sowed sown, speak spoke spoken, speed sped, spell spelt,
    spend spent, spill spilt, spin spun, spit spat, split split, spoil spoilt, spread spread,
    spring sprang sprung, stand stood, steal stole stolen, stick stuck, sting stung,
    stink stank stunk, strike struck struck/stricken, string strung, swear swore sworn,
    sweat sweat, sweep swept, swim swam swum, swing swung, take took taken, teach taught,
    tear tore torn, tell told, think thought, throw threw thrown, thrust thrust,
    tread trod trodden, upset upset, wake woke woken, wear wore worn, weave wove woven, weep wept,
    wet wet, win won, wind wound, wreak wrought, wring wrung, write wrote written
"""
_ROWS = [row.split() for row in _IRREGULAR_VERBS.split(",")]
_PASTS = {base: "/".join(forms).split("/") for base, *forms in _ROWS}
_PARTICIPLES = {row[0]: row[-1].split("/") for row in _ROWS}
_PRESENTS = {form: base for base, forms in _PASTS.items() for form in forms if form not in _PASTS}
VERBS = TRANSITIVE.union(
    _PASTS,
    word_set("add cry dance drop face gain jump kill look move pass pick play raise save talk"),
)
"""Words that are surely verbs when an idiom starts with them."""

_IRREGULAR_S = """
    calf calves, child children, foot feet, goose geese, half halves, have has, hoof hooves,
    knife knives, leaf leaves, life lives, loaf loaves, man men, mouse mice, ox oxen, penny pence,
    person people, shelf shelves, thief thieves, tooth teeth, wife wives, wolf wolves, woman women
"""
_PLURALS = dict(pair.split() for pair in _IRREGULAR_S.split(","))
_SINGULARS = {plural: singular for singular, plural in _PLURALS.items()}
_GRADABLE = word_set(
    """big bright close cold dark deep early easy fine hard heavy hot lame near new raw rough safe
    sharp short slim soft steep sweet thick thin tight tough wide"""
)
_SHORT_ENDING = re.compile(r"(?:^|[^aeiou]|qu)[aeiou][^aeiouwxy]$")
_ONE_SYLLABLE = re.compile(r"[^aeiou]*[aeiou].")
_CONSONANT_Y = tuple(consonant + "y" for consonant in "bcdfghklmnprstvxz")

_INTERCHANGEABLE = map(
    word_set,
    [
        "can't cannot couldn't",
        "don't doesn't didn't",
        "won't wouldn't",
        "will would",
        "can could",
        "may might",
        "and & n",
        "on upon",
        "round around",
        "till until til",
        "toward towards",
        "among amongst",
        "through thru",
        "you u ya",
    ],
)
_KIN = {word: group for group in _INTERCHANGEABLE for word in group}
_DIALECTS = re.compile(r"(?<=\w\w\w)ou?r(?=$|s$|ed$|ite$)|^gr[ae]y")


def spellings(word: str) -> set[str]:
    """A word as it may be typed: British or American, and with its apostrophe lost.

    >>> sorted(spellings("colours")), sorted(spellings("wit's"))
    (['colors', 'colours'], ["wit's", 'wits'])
    """
    if word in _KIN:
        return set(_KIN[word])
    if found := _DIALECTS.search(word):
        both = ("grey", "gray") if found.start() == 0 else ("our", "or")
        return {word[: found.start()] + part + word[found.end() :] for part in both}
    return set(word_set(word)) if "'" in word else {word}


def with_s(word: str) -> set[str]:
    """A noun's plural, which is also a verb's third person."""
    if word in _PLURALS:
        return {_PLURALS[word], word + "s"}
    if word.endswith(_CONSONANT_Y):
        return {word[:-1] + "ies"}
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        return {word + "es", word + "s"}
    return {word + "s"}


def without_s(word: str) -> set[str]:
    """What a word may be the plural, or the third person, of."""
    if word in _SINGULARS:
        return {_SINGULARS[word]}
    if len(word) < 4 or word[-1] != "s":
        return set()
    return {base for base in (word[:-1], word[:-2], word[:-3] + "y") if word in with_s(base)}


def suffixed(word: str, suffix: str) -> set[str]:
    """A word with -ed, -ing, -er or -est.

    >>> suffixed("tie", "ing"), suffixed("bury", "ed"), suffixed("hop", "ing")
    ({'tying'}, {'buried'}, {'hopping'})
    """
    if suffix == "ing" and word.endswith(("ie", "ee", "oe", "ye")):
        return {word[:-2] + "ying" if word.endswith("ie") else word + "ing"}
    if word[-1] == "e":
        return {word[:-1] + suffix}
    if suffix != "ing" and word.endswith(_CONSONANT_Y):
        return {word[:-1] + "i" + suffix}
    if _SHORT_ENDING.search(word):
        doubled = word + word[-1] + suffix
        return {doubled} if _ONE_SYLLABLE.fullmatch(word) else {doubled, word + suffix}
    return {word + suffix}


def degrees(word: str) -> set[str]:
    """The comparative and superlative of a common adjective."""
    return suffixed(word, "er") | suffixed(word, "est") if word in _GRADABLE else set()


def participles(verb: str) -> set[str]:
    """A verb's past participles."""
    return suffixed(verb, "ed").union(_PARTICIPLES.get(verb, ()))


def conjugations(verb: str) -> set[str]:
    """Every form of a verb.

    >>> sorted(conjugations("spill"))
    ['spill', 'spilled', 'spillin', 'spilling', 'spills', 'spilt']
    """
    ing = suffixed(verb, "ing")
    pasts = suffixed(verb, "ed").union(_PASTS.get(verb, ()))
    return {verb, *with_s(verb), *pasts, *ing, *[form[:-1] for form in ing]}


def infinitives(word: str) -> set[str]:
    """What a word may be the third person, the irregular past, or the -ing form of."""
    if word in _PRESENTS:
        return {_PRESENTS[word]}
    if len(word) > 5 and word.endswith("ing"):
        stems = (word[:-3], word[:-4], word[:-3] + "e")
        return {stem for stem in stems if word in suffixed(stem, "ing")}
    return without_s(word)
