"""The English words that the constraints and the mends need. The judge decides the rest."""

from phrasemill_core.english import word_set

NEGATORS = word_set("not no never cannot neither nor n't without")
# What a number keeps after it, and before it.
UNITS = word_set(
    "% percent pct hundred thousand million billion trillion bn crore lakh dollars pounds euros "
    "yen pence cents usd eur gbp $ € £ mcg mg g kg ml l oz lb lbs mm cm m km ft mph kph km/h "
    "kw kwh mw mb gb tb mbps ° °c °f degrees a.m p.m am pm"
)
SIGNS = word_set("$ € £ ¥ ₹ usd eur gbp + − ± < > ≤ ≥ minus")
QUESTION_OPENERS = word_set(
    "who what when where which why how am is are was were do does did have has had can ca could "
    "will wo would shall should may might must want need"
)
# A rewrite neither brings in nor replaces one of these.
FACTS = (
    NEGATORS
    | UNITS
    | word_set(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
        "fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy "
        "eighty ninety dozen half quarter quarters thirds twice hundreds thousands millions "
        "billions dozens first second third fourth fifth sixth seventh eighth ninth tenth last "
        "next january february march april may june july august september october november "
        "december jan feb mar apr jun jul aug sep sept oct nov dec monday tuesday wednesday "
        "thursday friday saturday sunday today tonight tomorrow yesterday morning afternoon "
        "evening night noon midnight weekend spring summer autumn fall winter minute minutes hour "
        "hours day days week weeks month months year years decade century none nobody nothing "
        "might could would should allegedly reportedly alleged possibly probably likely almost "
        "nearly former if unless until except only"
    )
)
