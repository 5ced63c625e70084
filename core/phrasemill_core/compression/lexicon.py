"""The English words that the truth rules look for, lower-cased."""

from phrasemill_core.english import word_set


def _phrases(text: str) -> list[list[str]]:
    return [phrase.split() for phrase in text.split(",")]


def _verbs(text: str) -> frozenset[str]:
    """Each stem with its regular endings. Forms that do not exist are harmless."""
    forms = set()
    for stem in text.split():
        root = stem.removesuffix("e")
        forms |= {stem, stem + "s", stem + "es", root + "ed", root + "ing"}
        forms |= {stem[:-1] + "ies", stem[:-1] + "ied"} if stem.endswith("y") else set()
        forms |= {stem + stem[-1] + "ed", stem + stem[-1] + "ing"}
    return frozenset(forms)


ARTICLES = word_set("a an the")
DETERMINERS = ARTICLES | word_set("this these those my your his her its our their each every any")
PREPOSITIONS = word_set(
    "of in on at to for from by with into onto over under about after before during between "
    "through against among across within without near per via than as since until towards toward "
    "upon amid despite"
)
COPULAS = word_set("is are was were be been being am")
AUXILIARIES = COPULAS | word_set("has have had do does did will would shall should can could must")
CONJUNCTIONS = word_set("and or but nor")
SUBORDINATORS = word_set("because after although though while whereas when as since despite so")
RELATIVES = word_set("who whom whose which where")
PRONOUNS = word_set("i he she it we they him them his her its their")
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | AUXILIARIES
    | CONJUNCTIONS
    | SUBORDINATORS
    | RELATIVES
    | PRONOUNS
    | word_set("that if unless you not may might")
)
# No text ends on one of these, unless the input has a pause there.
DANGLING = (
    (DETERMINERS - {"her", "this"})
    | PREPOSITIONS
    | CONJUNCTIONS
    | RELATIVES
    | (AUXILIARIES - {"do", "did"})
    | word_set("that if unless because although while when whether")
)

NEGATORS = word_set(
    "not no never cannot neither nor none nobody nothing nowhere no-one without hardly barely "
    "scarcely rarely seldom unable dont doesnt didnt isnt arent wasnt wont cant"
)
MODALS = word_set("may might could would should")
HEDGES = word_set(
    "allegedly reportedly supposedly purportedly apparently seemingly ostensibly presumably "
    "possibly probably perhaps maybe potentially likely unlikely arguably almost nearly "
    "virtually falsely wrongly mistakenly wrongfully tentatively provisionally hopefully usually "
    "sometimes occasionally typically partly partially temporarily formerly reputedly "
    "conceivably hypothetically theoretically unofficially mostly unsuccessfully"
)
# They change what the noun phrase after them refers to.
QUALIFIERS = word_set(
    "alleged suspected possible potential probable apparent purported supposed presumed "
    "so-called would-be self-styled self-proclaimed fake false bogus mock counterfeit "
    "attempted proposed planned expected unconfirmed rumoured rumored prospective some most few "
    "certain selected select eligible participating qualifying non anti less fewer too"
)
# They qualify an office, and not the name of whoever holds it.
PAST_OR_LESSER = word_set("former ex vice deputy acting interim assistant shadow")
# What follows them is somebody's belief, wish or charge, and not a fact.
UNCERTAIN = _verbs(
    "claim allege accuse suspect believe think fear doubt speculate predict suggest rumour rumor "
    "pretend imagine dream assume argue insist contend hint imply guess reckon wonder seem "
    "dismiss reject dispute refuse fail allegation accusation speculation suspicion belief "
    "acquit prevent avoid forbid prohibit"
) | word_set("thought whether dreamt lied myth hoax misconception")
# The same, but only before "to", "that" or "of": "plans to close", and not "a pension plan".
UNCERTAIN_BEFORE_CLAUSE = _verbs(
    "plan hope expect intend want aim try attempt threaten propose promise appear estimate "
    "forecast decline risk chance possibility theory idea evidence"
)
# These of them also do so as an afterthought: "..., the bank estimates".
GUESSES = _verbs("hope expect estimate forecast appear")
# They take back what came before them.
DENIALS = _verbs("deny refute debunk disprove retract") | {"denial"}
# They do so as a predicate: "... is false".
VERDICTS = word_set(
    "false untrue wrong incorrect inaccurate baseless unfounded groundless unconfirmed unproven "
    "unverified unsubstantiated unclear uncertain unlikely doubtful misleading fake bogus "
    "fabricated nonsense hoax myth lie lies rumour rumor rumours rumors speculation disputed "
    "dismissed rejected withdrawn mistaken impossible scam fiction exaggerated"
)
# They do so when negated: "... is not true".
CONFIRMATIONS = word_set(
    "true correct accurate confirmed verified proven proved certain clear case so known"
)
CONDITIONS = word_set(
    "if unless until till except excluding excludes excl barring pending assuming depending"
)
CONDITION_PHRASES = _phrases(
    "as long as, so long as, subject to, in case, in the event, on condition, on the condition, "
    "provided that, providing that, contingent on, conditional on, only when, only after, "
    "only with, other than, apart from, while stocks, while supplies, weather permitting, "
    "terms apply, conditions apply, exclusions apply, restrictions apply, but not, but only"
)
# Before "if", they make it mean "whether" or "although".
NOT_BEFORE_CONDITION = _verbs("ask see know determine decide check wonder say") | word_set(
    "even as unclear known sure out"
)
# Dropping a modifier after one of these widens the claim: "all winter jackets".
UNIVERSALS = word_set(
    "all every any each only first last best worst largest biggest smallest highest lowest "
    "oldest youngest longest fastest cheapest anyone everyone everything anything"
)
OFFERS = word_set("free off save voucher coupon cashback half-price complimentary")
# These are an offer only beside a word of GETTING, or when the text addresses its reader.
GIFTS = word_set("discount discounts refund refunds bonus points reward rewards credit gift price")
GETTING = word_set("get gets earn receive claim spend buy enjoy win")
READER = word_set("you your our we please us")
# What they say is their case, and not a report.
PARTISANS = word_set("critics opponents supporters campaigners prosecutors sceptics skeptics")
# They say little without the "of" that follows.
PARTS = word_set(
    "part parts number amount lot lots series kind couple group range end age rest wake"
)
# Common verbs that are no predicate without their object.
TRANSITIVE = _verbs(
    "get offer earn make take include receive give bring keep put need want buy contain provide "
    "raise reduce destroy cause avoid enjoy create require allow let send"
) | word_set("got made took taken gave given brought kept bought sent")
WORD_PAIRS = _phrases(
    "instead of, rather than, because of, ahead of, known as, such as, according to, owing to, "
    "prior to, referred to, located on, located in, based in, based on, compared with, compared to"
)
# As in "in order to" and "on behalf of".
IDIOMS = word_set(
    "order tandem behalf front terms addition charge favour favor connection response spite light "
    "line search need honour honor lieu exchange relation accordance top regard"
)
# A clause under one of these may stand alone. Under any other verb it may not.
NEUTRAL_REPORTS = _verbs(
    "say announce confirm report reveal tell add note state show write explain emphasise "
    "emphasize stress admit acknowledge disclose declare learn discover conclude"
) | word_set("said told shown found finds wrote learnt")

NUMBER_WORDS = word_set(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty "
    "ninety hundred thousand million billion trillion dozen half third thirds quarter quarters "
    "hundreds thousands millions billions dozens twice"
)
BOUNDS_BEFORE = _phrases(
    "no more than, no less than, no fewer than, no later than, as much as, as many as, "
    "as little as, as few as, as low as, as high as, in excess of, a maximum of, a minimum of, "
    "more than, less than, fewer than, up to, at least, at most, close to, just over, just under, "
    "upwards of, starting at, starting from, an estimated, about, around, approximately, approx, "
    "roughly, nearly, almost, over, under, above, below, some, minus, negative, plus, within, "
    "max, maximum, min, minimum, usd, eur, gbp, rs"
)
BOUNDS_AFTER = word_set("more less fewer over under above below up older younger later so higher")
UNITS = word_set(
    "percent per cent pct percentage point bn mln m k crore lakh dollar pound euro yen yuan pence "
    "usd eur gbp mg g kg ml l oz lb mm cm km ft feet foot inch mile metre meter litre liter ton "
    "tonne gram mph kph kw kwh mw gw mb gb tb mbps degree celsius fahrenheit c f square sq cubic "
    "second minute min hour day week month year a.m p.m am pm o'clock gmt utc est pst cet off "
    "each apiece ago old daily weekly monthly annually times basis business working °c °f"
)
PERIODS = word_set("second minute hour day night week month year share barrel gallon head person")
RANGE_WORDS = word_set("to and or of in by x")
MONTHS = word_set(
    "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
DAYS = word_set(
    "monday tuesday wednesday thursday friday saturday sunday today tonight tomorrow yesterday"
)
TIME_WORDS = word_set(
    "morning afternoon evening night noon midnight weekend spring summer autumn fall winter "
    "decade century last next first second fourth fifth sixth seventh eighth ninth tenth"
)
SHORT_TITLES = word_set("mr mrs ms dr prof sen rep gov sgt lt col gen capt rev sir")
TITLES = SHORT_TITLES | word_set(
    "professor president minister secretary senator governor mayor chancellor premier chairman "
    "chairwoman ceo director chief judge coach manager leader spokesman spokeswoman ambassador "
    "commissioner sheriff officer councillor congressman congresswoman attorney speaker justice "
    "mp captain boss star singer actor actress founder executive superintendent inspector"
)
NAME_PARTICLES = word_set("of de del della da di du van von der den bin al el la le es upon")
# They limit nothing, so even a rule or an offer may lose them.
ORNAMENTS = word_set(
    "please kindly now just simply also still currently absolutely completely totally very really "
    "brand great amazing fantastic huge massive exclusive generous delicious"
)
