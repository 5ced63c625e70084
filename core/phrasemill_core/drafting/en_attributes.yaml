# How English says an attribute: each line has frames, and the names that take them.
#
# A frame follows "It", unless it ends with a stop. "|" parts frames, and the first that suits a
# value is taken. A name may stand in several lines, and the lines' order is that of the text.
# LAST comes after the product's measures.
#
# ~name is any header that ends so. =form is for a header that no line suits: frames.py tells its
# form ("Wine type" is a sort, "Designed by" an agent) and the class of its noun.
#
# LABEL is the header, LABELS its plural, STEM all but its end, and PART a STEM that names a thing.
# "A STEM" has its article if it takes one.
#
# A slot says what it suits. {} is any value.
#   words, word, phrase      no figure; one word; several
#   plain, adjective         common words only; words that describe
#   participle               such as "assembled"
#   character, quality       an adjective that is no mere degree; one such as "washable" or "oven safe"
#   name, place              as typed; a place is one value, even with a comma
#   nouns, thing, stuff      no adjective; what takes "a"; a material
#   things                   items that get "a" where they need it
#   features                 as things, or adjectives, which become "a cordless design"
#   order                    a sentence that tells what to do
#   number, count, amount    any number; a whole one; one with a unit, and perhaps more
#   measure                  one with nothing but its unit
#   figure                   any of those, or a grade such as A+ or IPX7
#   span, year, dated, date  "3+" or "8-12"; a year; text with a year; any date
#   mass, length, duration, volume, area, digital, power, electric, temperature, percent: amounts of that
#   option                   what the shopper picks from. It takes :or, :one and :several.
# "a/b = frame" is for just those values, and yes and no are a flag's. VALUE is the value,
# and the frame "-" leaves it unsaid.

FIRST:
  # What it is, and what it is made of.
  - "is a {words}": noun
  - "is available as {option:or} | is a {thing} | is a {words} model | is a {word} model": goods type
  - "is available as {option:or}": type
  - "is {character}": sex, gender
  - "is a {plain} STEM": =sort
  - "belongs to the {name} category": category
  - "is for {words}": audience
  - "serves {name} food": food
  - "has a floor area of {area} | is in the {words} area": area
  - "sleeps {count}": guests
  - "has {number} bathrooms": bathrooms
  - "has {count} pages": pages
  - "has covered {length}": mileage
  - "was built in {year}": built
  - "is part of the {name} series": series, book series, franchise
  - "is part of the {name} collection": line, range, collection name, capsule
  - "is based on the {name} model": base model
  - "is the {figure} edition | is the {words} edition": edition
  - "nv/non vintage = is non-vintage | is from the {year} vintage": vintage
  - "is from the {year} harvest | is from the {words} harvest": harvest, harvest year, crop year, flush
  - "dates from {year} | dates from {span} | dates from the {name}": year made, year of manufacture, year manufactured, decade, date made
  - "is from the {} era": era
  - "Its release date is {date}.": released
  - "covers the years {figure}": years, model years, year range
  - "is a {year} model": model year
  - "is available in {option:or} | is made (from|of) {words}": >-
      material, main material, secondary material, other material, product material, primary material, outer material, material composition, fabric content,
      fiber content, fibre content, fabric composition, fiber, fibre, wood, wood species, timber,
      metal, base metal, construction material, made from, made of, body material, clay, clay body
  - "is made (from|of) {}": material, content, fabric content, fiber content, fibre content, material composition, fabric composition
  - "is {character} | is dried by {words}": drying
  - "is made with {words} wax": wax, wax blend
  - "is made with {words} leather": leather, hide
  - "is made from {name} grapes": grape, grapes, grape variety, grape varieties, varietal, varietals, grape varietal
  - "is made with {words} beans": bean, beans
  - "is brewed with {name} hops": hop, hops
  - "is brewed with {words} malt": malt, malts
  - "is made with {words} milk": milk
  - "is upholstered in {words}": upholstery, upholstery material, upholstery fabric
  - "is filled with {}": fill, filling, fill material, filling material, stuffing, stuffing material
  - "has {words} insulation": insulation, insulation material
  - "is lined with {words}": lining material, lining fabric, inner material, liner material
  - "is plated in {words}": plating
  - "is set with {words}": gemstone, gemstones, gem, stone, stones, main stone, center stone, centre stone, birthstone
  - "is printed on {} paper": paper, paper stock
  - "is made using {words}": technique, production technique, production method, craft, manufacturing process
  - "is a {name} variety": variety, cultivar
  - "Its LABEL is {name}.": botanical name, latin name, scientific name
  - "is processed by the {words} method": process, processing, processing method, process method
  - "is matured in {words} casks": cask, casks, barrel, barrels, maturation
  - "is aged for {duration}": age statement, aged, aging, ageing, aging time, ageing time, maturation, barrel aging
  - "is a {words} roast": roast, roast level, roast profile, roast degree
  - "is available as {option:or} | whole bean/whole beans = comes as whole beans | has a {words} grind": grind, grind size, grind option
  - "is available in {option:or} format | comes in {} format": format, book format, media format, file format, edition format
  - "has a {words} binding": binding, cover type
  - "is available as {option:or} | comes in {words} form": form, dosage form, formulation, food form
  - "is available in {option:or} | is in {name}": language, languages
  - "is made from {name} beans": cacao origin, cocoa origin, bean origin
  - "is made with {words} peppers": pepper, peppers, chili, chilli, chilies, chillies, chiles, pepper variety
  - "is made with {words}": base oils, base oil, oils, essential oils, essential oil, botanicals, key botanicals, grain, grains, sweetener, main protein, protein source, made with
  - "is made from the nectar of {words}": floral source, nectar source, forage
  - "is {character} | is made by {words}": extraction, extraction method
  - "is a {words} print": print method, printing method, print type, printing technique, print process, printing
  - "is created in {words}": medium, medium used, art medium
  - "is tanned by the {words} method": tanning, tannage
  - "uses {words} ink": ink, ink color, ink colour
  - "is an edition of {count}": edition size, edition of, print run, mintage, limited to
  - "is from the {name} set": set, set name, expansion set
  - "is volume {count} of its series": series number, number in series, book number
  - "is issue {count}": issue, issue number
  - "depicts {words}": subject matter, depicts
  - "eau de parfum/eau de toilette/eau de cologne/parfum/extrait de parfum/cologne = is an VALUE": concentration

  # Its looks and its parts.
  - "has a {} STEM": ~material, ~fabric, ~wood, ~metal
  - "has a {words} PART": ~color, ~colour
  - "comes in the (shades {option:several}|shade {option:one}) | has a {words} shade": shade, shade name
  - "has a {words} fit": fit, fitting, fit style
  - "has a {words} cut": cut
  - "has a {words} rise": rise, waist rise
  - "has a {words} leg": leg, leg shape, leg cut
  - "has {words} sleeves": sleeve, sleeves, sleeve length
  - "has a {words} neckline": neckline, neck line, neck style, neck type
  - "has a {words} length": length, dress length, skirt length, garment length
  - "has a {words} pattern": pattern, print, print pattern
  - "has a {words} style": style, decor style, design style
  - "has a {words} theme": theme
  - "comes in a {thing} | comes in a {words} LABEL": vessel, container
  - "has a {words} wash": wash
  - "has a {words} body": body, mouthfeel
  - "has a {words} feel": firmness, feel, comfort, comfort level, firmness level
  - "has a {words} closure": closure, fastening, fastener, closing
  - "has a {} setting": setting
  - "has a {words} finish": finish, surface finish, sheen
  - "has {words} construction": construction, build
  - "has a {words} habit": habit, growth habit
  - "has {words} flowers": flower color, flower colour, bloom color, bloom colour, flowers, blooms
  - "has {words} foliage": foliage, foliage color, foliage colour, leaf color, leaf colour
  - "has a {} movement": movement, caliber, calibre
  - "has a {words} crystal": crystal
  - "has {words} pages": ruling, page style, page layout, page type, paper ruling
  - "has {amount} paper": paper weight
  - "has {} lenses": lens category, lens technology
  - "has a {words} PART": ~shape, ~style, ~construction
  - "has a {words} nib": nib size, nib width, nib grade
  - "has a {figure} tip": tip size, point size
  - "has a {words} filling system": filling system, fill system, filling mechanism
  - "has a {words} lock": lock, locking mechanism
  - "has a {figure} thread": thread, thread size
  - "has a {name} drive": drive type
  - "has {words} legs": legs, leg color, leg colour
  - "has {words} arms": arms, armrests, arm rests
  - "has {words} bindings": bindings
  - "has a {} fin setup": fin setup, fins, fin configuration
  - "has {} backlighting": backlight, backlighting
  - "has {} keycaps": keycaps, keycap material
  - "has a {name} panel": panel type, panel technology, display technology
  - "has {} cells": cell type, chemistry, battery chemistry, cell chemistry
  - "has {words} ignition": ignition
  - "has {words} filtration": filtration
  - "has {words} ventilation": ventilation, venting
  - "has a {words} optical design": optical design, optics, optical type
  - "has a {words} undertone": undertone
  - "has a {words} temperament": temperament, behavior, behaviour
  - "has a {words} character": character profile, nose, mood, vibe, tone, sound
  - "has {words} indices": indices, hour markers, markers
  - "has a {} transmission": transmission
  - "has a {} engine": engine, engine size, engine capacity, displacement
  - "has a {} drivetrain": drivetrain, drive train
  - "has a {name} groupset": groupset, group set
  - "has {amount} wheels | has {words} wheels": wheel size, wheel, wheels, wheelset, wheel diameter
  - "has {} tires": tire, tires
  - "has {} tyres": tyre, tyres
  - "has {words} brakes": brake, brakes, brake system, braking system
  - "has {count} gears | has {} gearing": gears, gearing, gear count, number of gears
  - "has {words} suspension": suspension
  - "has {} pickups": pickup, pickups, pickup configuration
  - "has {words} tuners": tuners, machine heads, tuning machines
  - "has {words} lenses": lens color, lens colour, lens material, lenses, lens tint
  - "has {words} switches": key switch, key switches, switches
  - "has a {} processor": processor, cpu, chip, chipset
  - "has {digital} of RAM": ram, memory, ram size, system memory, installed ram
  - "has {digital} of storage": storage, storage capacity, internal storage, drive, disk, disk size, drive size
  - "has a {digital} hard drive | has {amount} storage": hdd, hard drive, hard disk, hard drive capacity
  - "has a {digital} SSD": ssd, ssd capacity
  - "has {name} graphics": graphics, gpu, graphics card, graphics processor, video card
  - "has a {length} screen": screen, screen size, monitor size
  - "has a {length} display": display size
  - "has a battery life of {duration}": battery, battery runtime
  - "has a {amount} battery": battery capacity, battery size
  - "has a {amount} motor": motor power, motor size, motor wattage, motor output
  - "has a {amount} tank": tank size, tank capacity, tank volume
  - "has a {length} STEM": blade length, barrel length, bar length, shaft length, heel height, cable length, cord length, chain length, hose length, case size, case diameter, chuck size
  - "has a {} base": cap, cap fitting, bulb base, base type, cap type
  - "has a {words} blade": blade steel, steel
  - "has {words} hardware": hardware, hardware color, hardware colour, hardware finish, fittings
  - "has a {words} PART": ~finish
  - "yes = has a LABEL | has a {} LABEL": >-
      ~collar, ~waist, ~waistband, ~hem, ~hood, ~cuff, ~lining, ~silhouette, ~shape, ~design, ~weave,
      ~knit, ~texture, ~glaze, ~coating, ~print, ~motif, ~toe, ~heel, ~sole, ~outsole, ~midsole,
      ~insole, ~footbed, ~upper, ~frame, ~fork, ~saddle, ~handlebar, ~handle, ~grip, ~blade, ~edge,
      ~tip, ~nib, ~lid, ~base, ~top, ~neck, ~fretboard, ~fingerboard, ~bridge, ~headstock, ~case,
      ~dial, ~bezel, ~strap, ~band, ~bracelet, ~clasp, ~chain, ~display, ~screen, ~panel, ~sensor,
      ~lens, ~mount, ~camera, ~keyboard, ~motor, ~battery, ~chuck, ~filter, ~connector, ~plug, ~socket,
      ~interface, ~wick, ~core, ~shell, ~cover, ~backing, ~pile, ~tread, ~sidewall, ~casing, ~profile,
      ~layout, ~action, ~mechanism, ~system, ~surface, ~structure, ~formula, ~fit, ~cut, ~closure,
      ~pattern, ~form factor, ~switch, ~drive, ~port, ~input, ~orientation, ~configuration, ~perspective, ~exterior, ~interior
  - "yes = has A LABEL | has a {words} LABEL | has a {figure} LABEL": =thing
  - "has a {words} LABEL": =aspect
  - "yes = has LABEL | has {words} LABEL | has {word} LABEL": =quality
  - "has a {stuff} LABEL": =part
  - "uses {plain} LABEL": =stuff
  - "yes = has LABEL | has {words} LABEL | has {figure} LABEL": =things
  - "yes = has A LABEL": =owned
  - "has STEM {figure}": bluetooth version, wifi version, usb version, hdmi version
  - "has {words} LABEL | has {word} LABEL": >-
      ~cushioning, ~focus, ~tuning, ~padding, ~support, ~stitching, ~detailing, ~trim, ~embroidery, ~heating,
      ~cooling, ~lighting, ~parking, ~flooring, ~glazing, ~protection, ~coverage, ~stretch, ~acidity,
      ~sweetness, ~bitterness, ~tannins, ~tannin, ~breathability, ~absorbency, ~resistance,
      ~stabilization, ~stabilisation, ~cancellation, ~control, ~controls, ~ruling, ~electronics,
      ~accents, ~details, ~hold, ~projection, ~sillage, ~durability, ~drainage

  # Taste and smell.
  - "is available in {option:or} | has a {words} LABEL": flavor, flavour, flavor name, flavour name
  - "has a {words} scent": scent, fragrance, scent name, aroma, scent family, fragrance family, olfactory family
  - "has notes of {nouns} | has {words} notes": >-
      tasting notes, tasting note, flavor notes, flavour notes, flavor profile, flavour profile, cup notes,
      cupping notes, scent notes, fragrance notes, aroma notes, aromas, palate, flavors, flavours
  - "has LABEL of {nouns} | has {words} LABEL": top notes, middle notes, heart notes, base notes
  - "has a {words} taste": taste
  - "dry/off dry/medium dry/semi dry/semi sweet/medium sweet/sweet/extra dry/brut/extra brut/demi sec = is VALUE": sweetness, dryness, sweetness level
  - "mild/hot/very hot/extra hot/spicy = is VALUE | has a heat level of {figure} | has {words} heat": heat, heat level, spice level, spiciness
  - "pairs well with {words}": pairing, pairings, food pairing, food pairings, pairs with, serve with, goes with

  # What it is like, by a yes or a no.
  - "yes = is LABEL | no = is not LABEL | is {quality}": >-
      dishwasher safe, microwave safe, oven safe, freezer safe, food safe, pet safe, machine washable,
      refundable, furnished, wheelchair accessible, family friendly, pet friendly, dimmable
  - "yes = is oven safe | is oven safe to {temperature}": oven safe, oven safe to, max oven temperature, oven safe temperature
  - "yes = is LABEL | is LABEL to {length} | has a LABEL rating of {figure} | is {quality}": waterproof, water resistant
  - "is water resistant to {amount}": water resistance, water resistance depth, depth rating
  - "yes = is LABEL | is {quality}": >-
      bluetooth enabled, wifi enabled, organic, vegan, vegetarian, halal, kosher, fairtrade, fair trade, handmade, decaf, unisex, cordless,
      wireless, smart, eco, bespoke, antique, vintage, signed, framed, fragrant, evergreen, hardy,
      ~proof, ~safe, ~friendly, ~free, ~resistant, ~repellent, ~ready, ~certified, ~approved, ~tested,
      ~compatible, ~rated, ~powered, ~washable, ~recyclable, ~made, ~sourced, ~compliant, ~tolerant
  - "yes = is LABEL": =adjective
  - "yes = is a LABEL": limited edition, first edition, special edition, single origin, single malt, gift set, refill
  - "yes = is a LABEL design": non slip, non stick, nonstick, anti slip, quick dry, fold flat, run flat, flat pack, lay flat, low profile
  - "yes = belongs to our LABEL": ~collection, ~range, ~series
  - "yes = features LABEL": ~fabric, ~cotton, ~leather, ~technology
  - "yes = has LABEL": >-
      wifi, wi fi, bluetooth, gps, nfc, multiplayer, air conditioning, ~parking, ~heating, ~support,
      ~storage, ~protection, ~cancellation, ~cancelling, ~canceling, ~stabilization, ~stabilisation,
      ~charging, ~control, ~access, ~tracking, ~connectivity, ~lighting, ~suspension, hdr, anc, mips
  - "yes = has a LABEL": >-
      balcony, garden, garage, pool, swimming pool, terrace, lift, elevator, fireplace, sauna, hot tub,
      ~view, ~release, ~mode, ~function, ~timer, ~light, ~pocket, ~hole, ~sleeve, ~compartment, ~monitor
  - "omnivore/herbivore/carnivore = is a VALUE | is {character} | is suitable for {words} diets": diet, diets, dietary, dietary info, dietary information, dietary preferences, special diet, dietary needs, dietary requirements
  - "is free from {words}": free from, free of, without
  - "is {character} | is {name} certified": certification, certifications, certified, certificates, accreditation, eco label
  - "meets {name}": standard, standards, safety standard, safety standards, compliance, safety certification
  - "is rated {name}": esrb, pegi, age rating, content rating, mpaa rating, esrb rating, pegi rating, ip rating, ip code, ingress protection
  - "offers {figure} protection": uv protection, sun protection
  - "has SPF {count}": spf, sun protection factor
  - "has UPF {figure}": upf, upf rating
  - "left/left handed/left hand = is left-handed | right/right handed/right hand = is right-handed | ambidextrous = is VALUE | is {quality} | is {word}-handed": hand, handedness, dexterity, hand orientation
  - "is {character}": >-
      pet safety, plant life, drought tolerance, washability, water resistance,
      waterproofing, opacity, polarization, polarisation, ripeness, carbonation, assembly state
  - "common/uncommon/rare/very rare/ultra rare = is VALUE": rarity
  - "is {adjective}-growing": growth rate, growth speed
  - "is {character}": toxicity, life cycle, lifecycle, operation, sustainability, transparency, furnishing

  # What it does.
  - "solar = is solar-powered | manual/electric/cordless/corded/corded electric/rechargeable = is VALUE | is {word}-powered | is powered by {things} | has {adjective} power": power source, power type, powered by, energy source, power, power supply
  - "electric/hybrid = is VALUE | runs on {words}": fuel
  - "is rated at {power}": power, wattage, rated power, power rating
  - "has a voltage of {option} | runs on {electric} | has a {amount} power supply": voltage, power supply, input voltage, operating voltage, rated voltage, battery voltage
  - "aa/aaa/cr2032 = takes VALUE batteries": battery
  - "takes {} batteries": batteries, batteries required, batteries needed
  - "takes {name} bulbs": bulb, bulb type, lamp type
  - "(offers|has) {} connectivity": connectivity, connectivity technology, wireless technology, wireless connectivity, connection
  - "runs {name}": operating system, os
  - "is available on {name}": platforms
  - "produces {amount}": lumens, light output, luminous flux
  - "has a running time of {duration}": runtime, run time, running time
  - "lasts {duration}": duration, longevity, lasts
  - "plays in {duration}": play time, playing time, game length, game duration
  - "charges in {duration}": charge time, charging time, recharge time
  - "dries in {duration}": dry time, drying time
  - "covers {amount}": coverage, coverage area, room coverage, room size
  - "holds up to {mass}": max load, maximum load, load capacity, weight capacity, max weight, maximum weight, weight limit, max user weight, maximum user weight, max rider weight
  - "has a capacity of {amount} | holds {}": holds
  - "seats {count}": seats, seating capacity, seating, number of seats
  - "serves {count}": serves
  - "makes {count} servings": servings, servings per container, number of servings, portions
  - "is for {count} players | is for {span} players": players, player count, number of players, no of players
  - "is for {count} LABEL": =people
  - "is for up to {count} LABEL": =most people
  - "takes up to {count} LABEL": =most counted
  - "is for at least {count} players": min players, minimum players
  - "is for up to {count} players": max players, maximum players
  - "takes up to {count} people": max group size, maximum group size, max participants, maximum participants
  - "grows to {length} tall": mature height, max plant height, eventual height, ultimate height, height at maturity
  - "spreads to {length}": mature spread, spread, mature width, eventual spread, ultimate spread
  - "is grown at {length}": altitude, growing altitude
  - "flowers in {words}": bloom time, bloom season, flowering time, flowering season, flowering period, blooming season, flowering months
  - "can be sown in {words}": sowing time, sowing season, sow, sowing months, when to sow
  - "matures in {count} days | matures in {duration}": days to maturity, days to harvest
  - "is hardy in zones {span} | is hardy to zone {count}": hardiness zone, hardiness zones, usda zone, usda zones, usda hardiness zone
  - "is hardy to {temperature} | is {character}": hardiness, hardy to
  - "flies for {duration}": flight time, max flight time
  - "burns for {duration}": burn time, burning time
  - "keeps drinks hot for {duration}": keeps hot, hot retention, heat retention
  - "keeps drinks cold for {duration}": keeps cold, cold retention
  - "germinates in {duration} | germinates in {count} days": germination, germination time, days to germination, days to germinate
  - "is ready to harvest in {words}": harvest time, harvest season, harvest months, harvest period
  - "needs a tank of at least {volume}": min tank size, minimum tank size, minimum aquarium size
  - "grows to {length}": adult size, max size, maximum size, mature size, adult length, full grown size
  - "prefers a temperature of {temperature}": ideal temperature, preferred temperature, water temp range
  - "eats {nouns} | is {character}": feeding, feeds on
  - "takes {duration} to build": build time, assembly time
  - "takes {duration} to prepare": prep time, preparation time
  - "cooks in {duration}": cook time, cooking time, bake time, baking time
  - "keeps for {duration}": keeps for, vase life
  - "cures in {duration}": cure time, curing time
  - "records {} video": video resolution, max video resolution, video quality, video recording
  - "takes {name} film": film, film format, film size
  - "takes {name} cards": memory card, card type, storage media
  - "connects by {name}": connection type, connects via, connection method
  - "is controlled by {things}": control method, controlled by
  - "is tuned to {name}": tuned to
  - "fits mattresses up to {length} deep": pocket depth
  - "fits laptops up to {length}": laptop size, fits laptop, max laptop size, laptop fit
  - "is in the key of {name}": musical key
  - "is built at {figure} scale": scale
  - "plays at {amount}": playback speed, record speed

  # What is in it.
  - "contains {}": ingredients, ingredient, contains, contents, main ingredient, main ingredients
  - "Its LABELS include {}.": key ingredients, key ingredient, active ingredients, active ingredient, hero ingredients
  - "contains {words} | lists {words} among its allergens | Allergens: {phrase}.": allergens, allergen, allergen information, allergen info, allergy information, allergy advice
  - "may contain {words}": may contain, traces
  - "is {percent} ABV": abv, alcohol, alcohol content, alcohol by volume, alcohol percentage, alc, alcohol volume
  - "contains {percent} STEM | contains {mass} of STEM": ~content, ~percentage
  - "caffeine free/decaf/decaffeinated = is VALUE | no = is caffeine-free | yes = contains caffeine | contains {mass} of caffeine | has a {words} caffeine level": caffeine, caffeine level, caffeine content
  - "contains {percent} LABEL | contains {mass} of LABEL": >-
      ~protein, ~fat, ~fiber, ~fibre, carbohydrate, carbohydrates, carbs, sugar, sugars, salt, sodium,
      cocoa, cacao, cocoa solids, ash, moisture, calcium, iron, zinc, magnesium, nicotine, cbd, omega 3,
      vitamin a, vitamin c, vitamin d, vitamin e
  - "has {count} calories | provides {amount}": calories, energy, kcal
  - "comes in (packs of {option:several}|a pack of {option:one}) | 1 = - | comes in a pack of {count}": >-
      pack size, pack quantity, pack qty, pack count, quantity per pack, items per pack, units per pack,
      pack of, package quantity, number of items, multipack, per pack, pieces per pack
  - "comes in a set of {count}": set size, set of, number in set, pieces in set
  - "comes in ({option:several} sizes|a {option:one} size) | comes in a {measure} STEM | comes in a {thing}": pot size, bottle size, jar size, bag size, can size, tin size, tube size, pack size, box size, tub size, pouch size, container size, bottle volume, bag weight
  - "has a LABEL of {figure}": ~count
  - "contains {count} STEM": seed count, capsule count, tablet count, sheet count, stem count, bag count, card count
  - "is {count}-ply": ply
  - "has {count} pieces": piece count, pieces, number of pieces
  - "has {count} tracks": tracks, track count, number of tracks
  - "has {count} keys": keys, key count, number of keys
  - "0 = - | has {number} LABEL": =counted, ~handles, ~buttons, ~channels, ~modes, ~positions, ~speeds, ~settings, ~discs, ~sheets, ~ports, ~jewels, ~shelves, ~drawers, ~doors

  # Its figures.
  - "(measures {option:one}|is available in sizes {option:several}) | measures {figure}": size, dimensions, print size, rug size, sheet size, paper size, canvas size, overall dimensions, overall size
  - "measures {amount} when folded": folded size, folded dimensions
  - "packs down to {amount}": packed size, packed dimensions
  - "is {length} thick": thickness
  - "(comes in LABELS of {option:several}|has a LABEL of {option:one}) | weighs {mass}": weight
  - "has a LABEL of {mass}": net content, net contents, net quantity
  - "comes in (LABELS {option:several}|LABEL {option:one})": ~size
  - "comes in a {words} width": width, shoe width
  - "(comes in LABELS of {option:several}|has a LABEL of {option:one}) | has a LABEL of {figure}": >-
      ~length, ~width, ~height, ~depth, ~diameter, ~thickness, ~radius, ~circumference, ~weight, ~mass,
      ~capacity, ~volume, ~area, ~size, ~gauge, ~inseam, ~drop, ~reach, ~travel, ~clearance, ~offset,
      ~pitch, ~bore, ~stroke, ~span, ~distance, ~yardage, ~meterage, ~angle, ~loft, ~power, ~wattage,
      ~voltage, ~amperage, ~current, ~output, ~input, ~consumption, ~torque, ~pressure, ~force, ~load,
      ~speed, ~rate, ~flow, ~airflow, ~suction, ~frequency, ~response, ~impedance, ~sensitivity,
      ~resistance, ~resolution, ~brightness, ~luminosity, ~magnification, ~aperture, ~zoom, ~ratio,
      ~range, ~temperature, ~point, ~density, ~hardness, ~strength, ~concentration, ~purity, ~viscosity,
      ~efficiency, ~economy, ~accuracy, ~tolerance, ~life, ~lifespan, ~lifetime, ~reserve, ~time,
      ~duration, ~rating, ~index, ~score, ~grade, ~class, ~level, ~factor, ~value, ~limit, ~yield,
      ~dose, ~dosage, ~intensity, ~clarity, ~carat, ~grit, ~tog, ~denier, ~gsm, ~emissions, ~latency,
      ~bandwidth, ~head, ~elevation, ~gain, ~affinity, ~charge, ~heat, ~energy, ~noise, ~tension, ~flex,
      ~stiffness, ~spacing, ~payload, ~wheelbase, ~beam, ~draft, ~displacement, ~compression, ph, ibu, cri, rpm, dpi, mpg
  - "has a LABEL of {amount}": =noun
  - "has a {adjective} LABEL": ~rating, ~level, ~rate, ~strength, ~intensity, ~density, ~weight, ~flex, ~speed, ~range

  # Whom and what it is for.
  - "adult/toddler/infant/newborn/teen = is suitable for VALUEs | is suitable for ages {span} | is suitable for {words}": >-
      ages, age range, age group, recommended age, suitable age, age suitability, reading age,
      suitable for ages, suitable ages, target age
  - "adult/toddler/infant/newborn/teen = is suitable for VALUEs | kids/children/adults/all ages = is suitable for VALUE | is suitable for ages {span} | is {character} | dates from {dated}": age
  - "is suitable from age {count} | is suitable from {duration} of age | is suitable for ages {span}": min age, minimum age, recommended age, age from, minimum recommended age
  - "all/all types/all skin types = is suitable for all skin types | is suitable for {words} skin": skin, skin types, suitable skin type
  - "all/all types/all hair types = is suitable for all hair types | is suitable for {words} hair": hair, hair types
  - "targets {words}": concern, concerns, skin concern, skin concerns, hair concern, hair concerns, targets
  - "dog/cat/bird/rabbit/horse/kitten/reptile/small animal = is suitable for VALUEs | is intended for {words}": pet, animal, pet species, target species, designed for, made for, intended for, recipient
  - "all/all life stages = is suitable for all life stages | is suitable for the {words} life stage": life stage, lifestage
  - "all/all breeds/all sizes = is suitable for all breeds | is suitable for {words} breeds": breed size, dog size, breed
  - "all/all levels = is suitable for all levels | beginner/expert/professional = is suitable for VALUEs | is suited to the {words} level": skill level, level, experience level, ability level, ability, player level, fitness level
  - "has a difficulty of {figure} | is rated {words} for difficulty": difficulty, difficulty level, complexity
  - "easy/difficult = is VALUE to care for": care, care level, care difficulty, ease of care
  - "all/all season/all seasons/year round/all year = is suitable for all seasons | is rated for {count} seasons | is rated for {figure} use | is suitable for {words} use": season, seasons, season rating
  - "is suited to {words} conditions": climate, conditions
  - "is suited to {words} spaces": placement
  - "both/indoor outdoor/interior exterior = is suitable for indoor and outdoor use | is suitable for {adjective} use": interior exterior, indoor outdoor, indoor outdoor use, environment, use, usage, intended use, application
  - "is suited to the {words}": room, rooms, room type, recommended room
  - "is suitable for {words} occasions": occasion, occasions
  - "is suitable for {words}": >-
      activity, activities, sport, sports, discipline, use, uses, usage, intended use,
      recommended use, best use, application, applications, purpose, suitable for, suitability,
      recommended for, brew method, brewing method, brew methods, recommended brew, riding style, use case
  - "is (ideal|best) for {words}": ideal for, best for, good for, great for, perfect for
  - "is suitable for {words} use": water type, water compatibility
  - "is {character}": treatment, buoyancy, pasteurization, pasteurisation, preparation, curing
  - "is made with {words} rennet": rennet
  - "is suitable for {words} faces": face shape, face shapes, suits face shape
  - "is suitable for {words} walls": wall type
  - "is suitable for {words} floors": floor type, floor types
  - "is suitable for {words} aquariums": aquarium type, tank type
  - "is suitable for {words} vehicles": vehicle class
  - "is suitable for {length} riders": rider height, rider height range
  - "is suitable for riders of {mass}": rider weight, rider weight range
  - "is suitable for {words} wear": wear, time of day
  - "is designed for {words}": goal, goals, aim, function, target use, style of play, playing style, trip type, fishing style, fishing technique
  - "works the {words}": muscle group, muscle groups, muscles worked, target muscles
  - "is for use on the {words}": target area, body area, area of use, application area, body part
  - "is applied by {words}": application method, applied with, apply with
  - "is designed for {words} terrain": terrain
  - "is for use on {words}": surfaces, suitable surfaces, substrate, for use on
  - "is compatible with {words} hobs": hob, hob compatibility, hob type
  - "is compatible with {words} stovetops": stovetop, stovetop compatibility, cooktop compatibility
  - "(works|is compatible) with {name}": compatibility, compatible with, compatible devices, compatible models, compatible brands, works with, ~compatibility
  - "works with {name}": voice assistant, voice assistants, smart home, ecosystem
  - "supports {name}": codecs, protocols, supported formats, formats supported, supported codecs
  - "is suitable for {words} sleepers": sleeping position, sleep position
  - "needs {count} coats": coats, coats required, number of coats, recommended coats
  - "front/rear/front left/front right/rear left/rear right = fits at the VALUE": position, fitting position, placement on vehicle
  - "fits {name}": fits, fitment, vehicle fitment, compatible vehicles, fits models
  - "is designed for {words} mounting": mounting, mounting method
  - "is designed for {words} installation": installation, installation method
  - "is recommended for {amount} needles": needle size, recommended needle size
  - "prefers {adjective} light | prefers {words}": light, light requirements, light requirement, light needs, light level
  - "prefers {words}": sun, sunlight, sun exposure, sun requirements, sun requirement, exposure
  - "prefers {words} soil": soil, soil requirements
  - "has {adjective} water needs": water, watering, water needs, water requirements, water requirement, watering needs, moisture needs
  - "has {adjective} maintenance needs": maintenance
  - "is best served at {temperature}": serving temperature, serve at
  - "is best brewed at {temperature}": brew temperature, brewing temperature, steep temperature, steeping temperature
  - "is suited to water at {temperature}": water temperature
  - "steeps for {duration}": steep time, steeping time, infusion time
  - "yes = LABEL": =verb
  - "STEM {} LABEL": =transitive
  - "LABEL {things} | LABEL {}": =verb phrase
  - "is LABEL {}": =participle

  # Where it is from.
  - "comes from {place}": appellation, subregion, sub region
  - "comes from {place}": region, terroir, growing region, wine region, source region
  - "comes from {place}": origin, provenance, country, origin country, country of origin, place of origin
  - "is made in {place}": country of manufacture, made in, manufactured in, country region of manufacture, manufacturing country
  - "is produced by {name}": producer, winery, distillery, brewery, farm, estate, grower, roaster
  - "was designed by {name}": designer, designers
  - "was LABEL {}": =agent
  - "was illustrated by {name}": illustrator, illustrators
  - "was translated by {name}": translator
  - "is narrated by {name}": narrator
  - "was composed by {name}": composer
  - "was signed by {name}": signed by, autographed by
  - "was graded by {name}": grader, grading company, professional grader
  - "was struck at the {name} mint": mint, mint location
  - "is licensed by {name}": license, licence, licensor
  - "is LABEL {place}": harvested in, grown in, roasted in, bottled in, designed in, assembled in, printed in
  - "is taught by {name}": instructor, teacher, tutor
  - "stars {name}": cast, starring, actors
  - "is on the {name} label": record label, music label
  - "is operated by {name}": airline, airlines
  - "features {name}": character, characters

LAST:
  - "is {character} | features {features}": features, feature, key features, special features, special feature, highlight, highlights, extras, functions, complications
  - "offers {things} | Its LABELS include {}.": amenities, facilities
  - "comes with {things}": >-
      includes, included, in the box, what s in the box, whats in the box, box contents, package contents,
      accessories, included accessories, accessories included, included components, items included,
      set includes, kit contents, comes with, what s included, whats included, supplied with, inclusions
  - "yes = requires assembly | no = needs no assembly": assembly required, requires assembly, assembly, needs assembly
  - "yes = requires STEM": batteries required, tools required, prescription required, ~needed
  - "yes = comes with A STEM | no = comes without A STEM": battery included, batteries included, bulb included, bulbs included, charger included
  - "yes = comes with A STEM | comes with {count} STEM | comes with {things}": ~included, ~supplied, ~provided
  - "yes = can be personalized": personalization, personalisation, personalized, personalised, personalizable, personalisable
  - "yes = comes in a gift box": gift boxed, gift box
  - "yes = is made to order": made to order
  - "yes = can take prescription lenses": prescription ready, rx ready, rx able, prescription available
  - "yes = meets carry-on limits": carry on, cabin approved, carry on size, cabin size
  - "yes = comes ready to hang": ready to hang
  - "yes = needs refrigerating": refrigerated, keep refrigerated, needs refrigeration, requires refrigeration
  - "yes = is safe for reefs | no = is not safe for reefs": reef safe
  - "yes = is toxic to pets | no = is not toxic to pets": toxic to pets
  - "yes = can be engraved": engraving, engravable
  - "yes = STEM are allowed. | no = STEM are not allowed.": pets allowed, pets welcome, dogs allowed, children allowed, children welcome
  - "is offered in {adjective} condition | Condition: {}.": condition
  - "is graded {name}": ~grading, media condition, record condition
  - "is backed by a {} warranty": warranty
  - "comes in a choice of {option:or}": variation
  - "is {quality} | {order}. | {phrase}.": >-
      care, care instructions, washing, washing instructions, wash care, garment care, fabric care, cleaning,
      cleaning instructions, care guide, maintenance, storage, storage instructions, storage conditions,
      directions, instructions, ~instructions, ~directions, how to use, usage instructions, watering, water, warning, warnings,
      safety warning, serving suggestion
  - "has a Scoville rating of {figure}": scoville, scoville units, scoville rating, shu
  - "is sold {} A LABEL": =optional
  - "is available {participle}": =choice
  - "Its LABEL (options are {option:several}|is {option:one}). | Its (LABEL is {:one}|LABELS are {:several}).": =noun
  - "Its LABEL are {measure}. | Its LABEL include {}.": =nouns, benefits, health benefits, key benefits
  - "LABEL: {}.": =other

WORDS:
  # These end a header and change no meaning.
  idle: type, types, style, name, option, options, kind, level, info, information
  sorts: type, style, kind
  # Before one of those, these are the product itself, and no part of it.
  goods: >-
    appliance, backpack, bag, ball, bed, beer, bicycle, bike, blender, boat, book, boot, bra, bread,
    cake, camera, candle, car, chair, cheese, chocolate, cider, coat, coffee, desk, dress, drill, drink,
    fan, food, fragrance, game, gin, guitar, hat, headphone, heater, helmet, honey, instrument, jacket,
    kayak, kettle, knife, lamp, laptop, machine, mattress, mirror, monitor, mower, necklace, oven, paint,
    pan, pen, perfume, phone, pillow, plant, printer, puzzle, racket, ring, rug, rum, sauce, saw, shirt,
    shoe, skirt, soap, sofa, speaker, spirit, supplement, table, tea, telescope, tent, tile, tool, towel,
    toy, vacuum, vehicle, watch, whiskey, whisky, wine, yarn
  verbs: >-
    accepts, attracts, comes, connects, contains, features, fits, helps, holds, improves, includes,
    adjusts, converts, folds, gets, keeps, kills, lasts, makes, needs, offers, prevents, protects, provides, reduces, removes, repels, requires, suits,
    supports, takes, teaches, tolerates, treats, uses, works
  prepositions: by, for, with, in, to, on, from, at, as, against, without, under, over, of
  # What follows one of these in a header is said after the value: "Fat per serving".
  conditions: per, at, with, without, when, including, excluding
  # The values of a header that ends in one of these are names, and keep their capitals.
  named: >-
    name, title, team, club, league, collection, series, line, model, family, brand, artist, author,
    by, city, town, country, region, place, venue, school, studio, label, license, licence, technology,
    award, awards, platform, point, location, store, network, company, maker, shade, colorway, colourway
  # No value that opens so stands before its noun: what has "compatible heating" has no heating.
  never before: >-
    all, any, both, each, either, every, one, two, three, some, the, a, an, no, not, compatible,
    suitable, required, recommended
  degrees: >-
    low, high, medium, moderate, average, good, poor, excellent, standard, regular, normal, full, partial,
    optional, available, possible, included, basic, minimal, mild, strong, limited
  # How a sentence that tells what to do begins.
  orders: >-
    add, air, allow, always, apply, avoid, brush, clean, consume, cool, cover, do, don't, dry, dust,
    freeze, gentle, hand, handwash, hang, iron, keep, let, line, machine, massage, mix, never, oil,
    place, please, polish, professional, professionally, protect, refrigerate, remove, rinse, serve,
    shake, soak, sponge, spot, spray, store, take, tumble, use, vacuum, wash, water, wipe
  # A value that says that there is none, or that nobody knows.
  absent: >-
    no, none, false, not applicable, does not apply, not specified, unspecified, unknown, other, tbc,
    tbd, tba, see description, unbranded, generic, no brand, not included, not available, various
SHORT FORMS: {max: maximum, min: minimum, temp: temperature, dia: diameter, wt: weight, avg: average, approx: approximate, est: estimated}
