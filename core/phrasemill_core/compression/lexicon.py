"""The English words that the truth rules look for, lower-cased."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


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


ARTICLES = _words("a an the")
DETERMINERS = ARTICLES | _words("this these those my your his her its our their each every any")
PREPOSITIONS = _words(
    "of in on at to for from by with into onto over under about after before during between "
    "through against among across within without near per via than as since until towards toward "
    "upon amid despite"
)
COPULAS = _words("is are was were be been being am")
AUXILIARIES = COPULAS | _words("has have had do does did will would shall should can could must")
CONJUNCTIONS = _words("and or but nor")
SUBORDINATORS = _words("because after although though while whereas when as since despite so")
RELATIVES = _words("who whom whose which where")
PRONOUNS = _words("i he she it we they him them his her its their")
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | AUXILIARIES
    | CONJUNCTIONS
    | SUBORDINATORS
    | RELATIVES
    | PRONOUNS
    | _words("that if unless you not may might")
)
# No text ends on one of these, unless the input has a pause there.
DANGLING = (
    (DETERMINERS - {"her", "this"})
    | PREPOSITIONS
    | CONJUNCTIONS
    | RELATIVES
    | (AUXILIARIES - {"do", "did"})
    | _words("that if unless because although while when whether")
)

NEGATORS = _words(
    "not no never cannot neither nor none nobody nothing nowhere no-one without hardly barely "
    "scarcely rarely seldom unable dont doesnt didnt isnt arent wasnt wont cant"
)
MODALS = _words("may might could would should")
HEDGES = _words(
    "allegedly reportedly supposedly purportedly apparently seemingly ostensibly presumably "
    "possibly probably perhaps maybe potentially likely unlikely arguably almost nearly "
    "virtually falsely wrongly mistakenly wrongfully tentatively provisionally hopefully usually "
    "sometimes occasionally typically partly partially temporarily formerly reputedly "
    "conceivably hypothetically theoretically unofficially mostly unsuccessfully"
)
# They change what the noun phrase after them refers to.
QUALIFIERS = _words(
    "alleged suspected possible potential probable apparent purported supposed presumed "
    "so-called would-be self-styled self-proclaimed fake false bogus mock counterfeit "
    "attempted proposed planned expected unconfirmed rumoured rumored prospective some most few "
    "certain selected select eligible participating qualifying non anti less fewer too"
)
# They qualify an office, and not the name of whoever holds it.
PAST_OR_LESSER = _words("former ex vice deputy acting interim assistant shadow")
# What follows them is somebody's belief, wish or charge, and not a fact.
UNCERTAIN = _verbs(
    "claim allege accuse suspect believe think fear doubt speculate predict suggest rumour rumor "
    "pretend imagine dream assume argue insist contend hint imply guess reckon wonder seem "
    "dismiss reject dispute refuse fail allegation accusation speculation suspicion belief "
    "acquit prevent avoid forbid prohibit"
) | _words("thought whether dreamt lied myth hoax misconception")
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
VERDICTS = _words(
    "false untrue wrong incorrect inaccurate baseless unfounded groundless unconfirmed unproven "
    "unverified unsubstantiated unclear uncertain unlikely doubtful misleading fake bogus "
    "fabricated nonsense hoax myth lie lies rumour rumor rumours rumors speculation disputed "
    "dismissed rejected withdrawn mistaken impossible scam fiction exaggerated"
)
# They do so when negated: "... is not true".
CONFIRMATIONS = _words(
    "true correct accurate confirmed verified proven proved certain clear case so known"
)
CONDITIONS = _words(
    "if unless until till except excluding excludes excl barring pending assuming depending"
)
CONDITION_PHRASES = _phrases(
    "as long as, so long as, subject to, in case, in the event, on condition, on the condition, "
    "provided that, providing that, contingent on, conditional on, only when, only after, "
    "only with, other than, apart from, while stocks, while supplies, weather permitting, "
    "terms apply, conditions apply, exclusions apply, restrictions apply, but not, but only"
)
# Before "if", they make it mean "whether" or "although".
NOT_BEFORE_CONDITION = _verbs("ask see know determine decide check wonder say") | _words(
    "even as unclear known sure out"
)
# Dropping a modifier after one of these widens the claim: "all winter jackets".
UNIVERSALS = _words(
    "all every any each only first last best worst largest biggest smallest highest lowest "
    "oldest youngest longest fastest cheapest anyone everyone everything anything"
)
OFFERS = _words("free off save voucher coupon cashback half-price complimentary")
# These are an offer only beside a word of GETTING, or when the text addresses its reader.
GIFTS = _words("discount discounts refund refunds bonus points reward rewards credit gift price")
GETTING = _words("get gets earn receive claim spend buy enjoy win")
READER = _words("you your our we please us")
# What they say is their case, and not a report.
PARTISANS = _words("critics opponents supporters campaigners prosecutors sceptics skeptics")
# They say little without the "of" that follows.
PARTS = _words("part parts number amount lot lots series kind couple group range end age rest wake")
# Common verbs that are no predicate without their object.
TRANSITIVE = _verbs(
    "get offer earn make take include receive give bring keep put need want buy contain provide "
    "raise reduce destroy cause avoid enjoy create require allow let send"
) | _words("got made took taken gave given brought kept bought sent")
WORD_PAIRS = _phrases(
    "instead of, rather than, because of, ahead of, known as, such as, according to, owing to, "
    "prior to, referred to, located on, located in, based in, based on, compared with, compared to"
)
# As in "in order to" and "on behalf of".
IDIOMS = _words(
    "order tandem behalf front terms addition charge favour favor connection response spite light "
    "line search need honour honor lieu exchange relation accordance top regard"
)
# A clause under one of these may stand alone. Under any other verb it may not.
NEUTRAL_REPORTS = _verbs(
    "say announce confirm report reveal tell add note state show write explain emphasise "
    "emphasize stress admit acknowledge disclose declare learn discover conclude"
) | _words("said told shown found finds wrote learnt")

NUMBER_WORDS = _words(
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
BOUNDS_AFTER = _words("more less fewer over under above below up older younger later so higher")
UNITS = _words(
    "percent per cent pct percentage point bn mln m k crore lakh dollar pound euro yen yuan pence "
    "usd eur gbp mg g kg ml l oz lb mm cm km ft feet foot inch mile metre meter litre liter ton "
    "tonne gram mph kph kw kwh mw gw mb gb tb mbps degree celsius fahrenheit c f square sq cubic "
    "second minute min hour day week month year a.m p.m am pm o'clock gmt utc est pst cet off "
    "each apiece ago old daily weekly monthly annually times basis business working °c °f"
)
PERIODS = _words("second minute hour day night week month year share barrel gallon head person")
RANGE_WORDS = _words("to and or of in by x")
MONTHS = _words(
    "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec"
)
DAYS = _words(
    "monday tuesday wednesday thursday friday saturday sunday today tonight tomorrow yesterday"
)
TIME_WORDS = _words(
    "morning afternoon evening night noon midnight weekend spring summer autumn fall winter "
    "decade century last next first second fourth fifth sixth seventh eighth ninth tenth"
)
SHORT_TITLES = _words("mr mrs ms dr prof sen rep gov sgt lt col gen capt rev sir")
TITLES = SHORT_TITLES | _words(
    "professor president minister secretary senator governor mayor chancellor premier chairman "
    "chairwoman ceo director chief judge coach manager leader spokesman spokeswoman ambassador "
    "commissioner sheriff officer councillor congressman congresswoman attorney speaker justice "
    "mp captain boss star singer actor actress founder executive superintendent inspector"
)
NAME_PARTICLES = _words("of de del della da di du van von der den bin al el la le es upon")
# They limit nothing, so even a rule or an offer may lose them.
ORNAMENTS = _words(
    "please kindly now just simply also still currently absolutely completely totally very really "
    "brand great amazing fantastic huge massive exclusive generous delicious"
)
