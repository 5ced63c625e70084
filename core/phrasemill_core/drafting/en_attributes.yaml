# How English says an attribute: each line has frames, and the names that take them.
#
# A frame gives a header a sense, so it can be wrong: a butcher's "Breed" is not a pet shop's. A name
# belongs here only if it means the same in every trade, or if the frame's slot suits no other sense.
# Any other attribute becomes a detail, "Breed: Red Devon.", which cannot be wrong.
#
# A frame follows "It", unless it ends with a stop. "|" parts frames, and the first that suits every
# value is taken. A name may stand in several lines, and the lines' order is that of the text.
# LAST comes after the product's measures.
#
# ~name is any header that ends so. =form is for a header whose grammar tells its sense, as that of
# "Designed by" or "has_timer" does.
#
# LABEL is the header, and STEM all but its end. PART is one of the `parts` below, and the header or
# its STEM. "A STEM" has its article if it takes one.
#
# A slot says what it suits. {} is any value but a sentence.
#   words, plain             no figure; common words only
#   adjective, quality       words that describe; one such as "washable" or "oven safe"
#   name, place              as typed; a place is one value, even with a comma
#   nouns, stuff             no adjective; a material
#   uses                     what needs no article: "benches", "hiking"
#   order                    a sentence that tells what to do
#   number, count, measure   any number; a whole one; one with nothing but its unit
#   figure                   anything with a number, or a grade such as A+
#   span, year, date         "3+" or "8-12"; a year; any date
#   mass, length, duration, volume, area, digital, power, temperature, percent: measures of that
#   setting                  indoor or outdoor
#   option                   what the shopper picks from. It takes :or.
# "a/b = frame" is for just those values, and yes and no are a flag's. VALUE is the value,
# and the frame "-" leaves it unsaid.

FIRST:
  # What it is, and what it is made of.
  - "is a {words}": noun
  - "yes = is a LABEL": digital download
  - "is {adjective}": sex, gender
  - "is for {words}": audience
  - "serves {name} food": cuisine
  - "has a floor area of {area}": area
  - "sleeps {count}": guests
  - "has {number} bathrooms": bathrooms
  - "has {count} pages": pages
  - "has covered {length}": mileage
  - "was built in {year}": built
  - "is part of the {name} series": series, book series
  - "is from the {year} vintage": vintage
  - "is from the {year} harvest": harvest, harvest year, crop year
  - "dates from {year}": year made, year of manufacture, year manufactured, date made
  - "Its release date is {date}.": released
  - "is a {year} model": model year
  - "is available in {option:or} | is made (from|of) {stuff}": >-
      material, main material, product material, primary material, material composition,
      fabric content, fiber content, fibre content, fabric composition, wood, wood species, metal,
      construction material, made from, made of
  - "is made from {name} grapes": grape, grapes, grape variety, grape varieties, grape varietal
  - "is brewed with {name} hops": hops
  - "is upholstered in {stuff}": upholstery, upholstery material, upholstery fabric
  - "is filled with {stuff}": fill material, filling material, stuffing, stuffing material
  - "is lined with {stuff}": lining, lining material, lining fabric
  - "is a {adjective} roast": roast, roast level
  - "is aged for {duration}": age statement, aged, aging time, ageing time
  - "is an edition of {count}": edition size, edition of

  # Its looks and its parts.
  - "has a {stuff} PART": ~material, ~fabric, ~wood, =part
  - "has a {plain} PART": ~color, ~colour
  - "has a {adjective} fit": fit
  - "has a {adjective} rise": rise, waist rise
  - "sleeveless = is VALUE | long/long sleeve/long sleeves = has long sleeves | short/short sleeve/short sleeves = has short sleeves": sleeve, sleeves, sleeve length, sleeve length type
  - "has a {plain} neckline": neckline
  - "has a {plain} collar": collar
  - "has a {plain} pattern": pattern
  - "has a {plain} closure": closure, closure type
  - "has a {plain} finish": finish, surface finish
  - "has {plain} flowers": flower color, flower colour, bloom color, bloom colour
  - "has a {plain} transmission": transmission
  - "has a {volume} engine": engine size, engine capacity
  - "has {digital} of RAM": ram, ram size, system memory, installed ram
  - "has {digital} of memory": memory
  - "has {digital} of storage": storage, storage capacity, internal storage, drive, disk, disk size, drive size
  - "has a {digital} hard drive": hdd, hard drive, hard disk, hard drive capacity
  - "has a {digital} SSD": ssd, ssd capacity
  - "has a {length} screen": screen, screen size, monitor size
  - "has a {length} display": display, display size
  - "has a {length} STEM": blade length, heel height

  # Taste and smell.
  - "has a {plain} LABEL": flavor, flavour, scent
  - "has notes of {nouns}": tasting notes, flavor notes, flavour notes, cup notes, scent notes, fragrance notes
  - "pairs well with {nouns}": food pairing, food pairings, pairs with, pairs well with

  # What it is like, by a yes or a no.
  - "yes = is LABEL | no = is not LABEL": >-
      ~safe, ~compatible, machine washable, refundable, furnished, wheelchair accessible, family friendly,
      pet friendly, dimmable
  - "is oven safe to {temperature}": oven safe, oven safe to
  - "is water resistant to {length}": water resistance, water resistant
  - "yes = is LABEL": >-
      organic, vegan, vegetarian, halal, kosher, fairtrade, fair trade, handmade, decaf, unisex,
      cordless, wireless, waterproof, signed, framed, fragrant, evergreen, ~proof, ~friendly, ~free,
      ~resistant, ~repellent, ~certified, ~approved, ~tested, ~powered, ~washable,
      ~recyclable, ~sourced, ~compliant, ~tolerant, ~enabled, =adjective
  - "yes = is a LABEL": limited edition, first edition, special edition, single malt, gift set
  - "yes = belongs to our LABEL": ~collection
  - "yes = has LABEL": >-
      wifi, wi fi, bluetooth, gps, nfc, multiplayer, air conditioning, parking, free parking,
      underfloor heating, central heating, noise cancellation, wireless charging
  - "yes = has a LABEL": balcony, garden, garage, pool, swimming pool, terrace, elevator, fireplace, sauna, hot tub, sea view
  - "yes = has A LABEL": =owned
  - "is {adjective}": dietary, dietary preferences, dietary information, diet type
  - "is free from {nouns}": free from, free of
  - "is rated {name}": esrb, pegi, mpaa rating, esrb rating, pegi rating
  - "has SPF {count}": spf
  - "left/left handed/left hand = is left-handed | right/right handed/right hand = is right-handed | ambidextrous = is VALUE": handedness, dexterity, hand orientation

  # What it does.
  - "electric/hybrid = is VALUE | petrol/diesel/gasoline/gas/propane = runs on VALUE": fuel
  - "is rated at {power}": power, wattage, rated power, power rating
  - "runs {name}": operating system
  - "is available on {name}": platforms
  - "has a battery life of {duration}": battery, battery life, battery runtime
  - "has a running time of {duration}": runtime, run time, running time
  - "lasts {duration}": duration
  - "charges in {duration}": charge time, charging time
  - "burns for {duration}": burn time, burning time
  - "covers {area}": coverage, coverage area
  - "covers {area} | covers {figure}": room coverage, area coverage
  - "has {name} connectivity": connectivity
  - "has a noise level of {measure}": noise level
  - "is suited to {setting} use": ~type, use, usage, location, placement, environment
  - "holds up to {mass}": max load, maximum load, load capacity, weight capacity, weight limit
  - "seats {count}": seats, seating capacity, number of seats
  - "serves {count}": serves
  - "is for {count} players | is for {span} players": players, player count, number of players
  - "grows {length} tall": mature height, eventual height, ultimate height, height at maturity

  # What is in it.
  - "is {percent} ABV": abv, alcohol content, alcohol by volume
  - "is sold in packs of {option:or} | 1 = - | is sold in packs of {count}": >-
      pack size, pack quantity, pack qty, pack count, quantity per pack, items per pack, units per pack,
      pack of, multipack, number of items, per pack, pieces per pack
  - "is sold as a set of {count}": set size, set of, number in set, pieces in set
  - "comes in a {measure} STEM": pot size, bottle size, jar size, bag size, can size, tin size, tube size
  - "has a thread count of {count}": thread count
  - "0 = - | takes {count} batteries": number of batteries
  - "1 = - | has {count} pieces": piece count, pieces, number of pieces
  - "0 = - | has {number} LABEL": >-
      doors, drawers, shelves, pockets, compartments, strings, frets, keys, tracks, gears, burners,
      bedrooms, rooms, =counted

  # Its figures.
  - "measures {length}": size, dimensions, overall dimensions
  - "is {length} thick": thickness
  - "weighs {mass}": weight
  - "has a LABEL of {length}": length, width, height, depth, diameter
  - "has a LABEL of {volume}": ~capacity

  # Whom and what it is for.
  - "is suitable for ages {span}": ages, age range, recommended age, suitable age, reading age
  - "is suitable from age {count}": min age, minimum age
  - "all/all types/all skin types = is suitable for all skin types | dry/oily/sensitive/normal/combination/mature = is suitable for VALUE skin": skin type, skin types
  - "is suitable for {uses}": suitable for, recommended for
  - "is (ideal|best) for {uses}": ideal for, best for, good for, great for, perfect for
  - "(works|is compatible) with {name}": compatible with, works with
  - "indoor/outdoor/interior/exterior = is for VALUE use | both = is for use indoors and out": placement, indoor outdoor, interior exterior
  - "yes = LABEL": =verb

  # Where it is from.
  - "is from {place}": appellation, subregion, sub region
  - "is from {place}": growing region, wine region
  - "is from {place}": origin, place of origin
  - "Made in {place}.": country of manufacture, made in, manufactured in, country region of manufacture
  - "LABEL {place}.": based in, harvested in, grown in, roasted in, bottled in, designed in, assembled in, printed in
  - "is produced by {name}": winery, distillery, brewery
  - "was designed by {name}": designer, designers
  - "was LABEL {name}": =agent
  - "was illustrated by {name}": illustrator, illustrators
  - "was translated by {name}": translator
  - "is narrated by {name}": narrator
  - "is taught by {name}": instructor, teacher, tutor
  - "is operated by {name}": airline, airlines

LAST:
  - "yes = requires assembly | no = needs no assembly": assembly required, requires assembly, needs assembly
  - "yes = comes with A STEM | no = comes without A STEM": battery included, batteries included, bulb included, bulbs included, charger included
  - "yes = STEM included. | no = STEM not included.": ~included
  - "yes = can be personalized": personalization, personalisation, personalizable, personalisable
  - "yes = comes in a gift box": gift boxed
  - "yes = is made to order": made to order
  - "yes = is toxic to pets | no = is not toxic to pets": toxic to pets
  - "yes = STEM are allowed. | no = STEM are not allowed.": pets allowed, pets welcome, dogs allowed, children allowed, children welcome
  - "is backed by a {duration} warranty": warranty
  - "is offered in {adjective} condition": condition
  - "is {quality} | {order}.": care, care instructions, washing, washing instructions, wash care, garment care, fabric care
  - "is sold {} A LABEL": =optional

# These are details too. With such values they are for shoppers, though they may look like settings.
KNOWN:
  figure: >-
    ~length, ~width, ~height, ~depth, ~diameter, ~thickness, ~radius, ~circumference, ~weight, ~mass,
    ~capacity, ~volume, ~area, ~size, ~gauge, ~inseam, ~drop, ~reach, ~travel, ~clearance, ~offset,
    ~pitch, ~bore, ~stroke, ~span, ~distance, ~yardage, ~meterage, ~angle, ~loft, ~power, ~wattage,
    ~voltage, ~amperage, ~current, ~output, ~input, ~consumption, ~torque, ~pressure, ~force, ~load,
    ~speed, ~rate, ~flow, ~airflow, ~suction, ~frequency, ~response, ~impedance, ~sensitivity,
    ~resistance, ~resolution, ~brightness, ~magnification, ~aperture, ~zoom, ~ratio, ~range,
    ~temperature, ~point, ~density, ~hardness, ~strength, ~concentration, ~purity, ~viscosity,
    ~efficiency, ~economy, ~accuracy, ~tolerance, ~life, ~lifespan, ~reserve, ~time, ~duration, ~rating,
    ~index, ~score, ~grade, ~class, ~level, ~factor, ~limit, ~yield, ~dose, ~dosage, ~intensity,
    ~clarity, ~carat, ~grit, ~tog, ~denier, ~gsm, ~emissions, ~latency, ~bandwidth, ~gain, ~noise, ~heat,
    ~tension, ~flex, ~spacing, ~payload, ~wheelbase, ~displacement, ~count, ~content, ~percentage,
    ~protein, ~fat, ~zone, ~zones, ~version, ~channels, ~modes, ~positions, ~speeds, ~settings,
    ~buttons, ~ports, ~handles, ~shelves, ~keys, ph, ibu, cri, rpm, dpi, mpg, upf, ip code, lumens,
    calories, servings, servings per container, scoville, difficulty, scale, edition, issue, ply,
    thread, age, shelf life, best before, days to maturity, days to germinate, days to germination, days to harvest
  words: >-
    ~material, ~fabric, ~wood, ~metal, ~color, ~colour, ~finish, ~shape, ~style, ~construction, ~design,
    ~weave, ~texture, ~coating, ~handle, ~profile, ~layout, ~system, ~surface, ~fit, ~closure,
    ~pattern, ~drive, ~mount, ~control, ~controls, ~protection, ~support, ~compatibility, ~resistance,
    ~level, ~rating, tasting notes, flavor notes, flavour notes, scent notes, fragrance notes,
    top notes, middle notes, heart notes, base notes, theme, position, key, musical key, media,
    film, video resolution, record label, season, occasion, activity, certification, certifications,
    language, format, binding, connectivity, power source, origin, region, diet, dietary,
    origin country, country of origin, suitable for, recommended for, ideal for, best for, good for
  "": >-
    ingredients, key ingredients, active ingredients, allergens, allergen information, contains,
    may contain, features, key features, includes, included, in the box, whats in the box,
    box contents, package contents, comes with, benefits, care, care instructions, ~instructions,
    directions, how to use, warning, warnings, caution, safety, safety note, safety notes,
    safety warning, safety warnings, safety information, fit note, fit notes,
    storage, warranty, fits, fitment, compatibility, ~included

WORDS:
  # A product has one of each, so its material or colour can stand before it.
  parts: >-
    back, backing, band, barrel, base, bezel, blade, body, bracelet, buckle, canopy, case, chain, clasp,
    core, cover, deck, dial, fingerboard, footbed, frame, fretboard, grip, handle, head, insole,
    interlining, jacket, lid, lining, neck, nib, outsole, pile, seat, shade, shaft, shell, sole, strap,
    top, upper, wick
  verbs: >-
    accepts, attracts, comes, connects, contains, features, fits, helps, holds, improves, includes,
    adjusts, converts, folds, gets, keeps, kills, lasts, makes, needs, offers, prevents, protects,
    provides, reduces, removes, repels, requires, suits, supports, takes, teaches, tolerates, treats,
    uses, works, floats, glows, locks, reclines, rolls, rotates, sinks, spins, stacks, swivels, tilts
  fit for: available, compatible, good, ok, ready, safe, suitable
  prepositions: by, for, with, in, to, on, from, at, as, against, without, under, over, of, per
  # No value that opens so stands before its noun: what has "compatible heating" has no heating.
  never before: >-
    all, any, both, each, either, every, one, two, three, some, the, a, an, no, not, compatible,
    suitable, required, recommended, assorted, mixed, optional, included, available, true
  # How a sentence that tells what to do begins.
  orders: >-
    add, air, allow, always, apply, avoid, brush, clean, cover, do, don't, dry, dust, hand, handwash,
    hang, iron, keep, let, line, machine, never, oil, please, polish, professionally, protect,
    refrigerate, remove, rinse, shake, soak, sponge, spot, store, tumble, use, vacuum, wash, wipe
  # A value that says that there is none, that nobody knows, or that another cell has it.
  absent: >-
    none, not applicable, does not apply, not specified, unspecified, unknown, other, tbc, tbd, tba,
    see description, unbranded, generic, no brand, not available, various, same, same as above, ditto
SHORT FORMS: {max: maximum, min: minimum, temp: temperature, dia: diameter, wt: weight, avg: average, approx: approximate, est: estimated, incl: included, qty: quantity, diam: diameter, highlight: highlights}
