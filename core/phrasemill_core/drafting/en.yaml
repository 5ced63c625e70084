# English sentences for common attributes, in the order in which they are tried.
#
# They are written as in templates.yaml, with two additions:
# - A slot names a role from exports/names.yaml, and may ask for a trait: {warranty.measure}.
#   A trait is a kind, or: option, fact, noun, figure, year, day, past. Parts with no such column are cut.
# - <a/b> is b where some products have plural names, since "It" is wrong for gloves.
# Sentences that say "It" are moved before those with another subject.

# The first whose roles the table has. A subject that is not `goods` is named without "the".
subjects:
  vehicle: mileage, make, transmission
  home: bedrooms, bathrooms, guests, rent, nightly
  event: start, end
  work: author, developer, director, publisher, genre, pages
  goods: brand, price, net price, color, size, material, weight, capacity, availability, warranty
events: exhibition, event, festival, conference, concert, course, tour, show, workshop, fair

openings:
  goods:
    - "<The {name} is a {type.noun}[ (by|from) {brand}][ for {audience}][, part of our {category} range]./>"
    - "<The {name}[ (by|from) {brand}] (is part of|belongs to) our {category} range[ for {audience}]./>"
    - "</((Meet|Discover) the {name}[ (from|by) {brand}], part of our {category} range|Our {category} range includes the {name}[ (from|by) {brand}])[ for {audience}].>"
    - "(Meet|Discover|Introducing) the {name}[ for {audience}][ (from|by) {brand}]."
    - "This is a {type.noun}[ (by|from) {brand}][ for {audience}]."
  vehicle:
    - "(This is|For sale is) a [{year} ]{make}[ {model}][ {trim}][ {type.noun}][ in {paint}]."
    - "(This is|For sale is) a [{year} ]{brand} {model}[ {trim}][ {type.noun}][ in {paint}]."
    - "This is the {name}."
  home:
    - "{name} is a {type.noun}[ at {address}][ in [{district}, ]{city}][, near {near}]."
    - "This {type.noun} is at {address}[ in [{district}, ]{city}]."
    - "This is a {type.noun}[ in [{district}, ]{city}][, near {near}]."
    - "It is at {address}[ in [{district}, ]{city}]."
  event:
    - "[The {subject} ]“{name}” opened in {start.year.past}[ and (ran|continued) until {end.past}]."
    - "[The {subject} ]“{name}” opened on {start.day.past}[ and (ran|continued) until {end.past}]."
    - "[The {subject} ]“{name}” (ran|continued) until {end.past}."
    - "The dates for [the {subject} ]“{name}” are {start.date} to {end.date}."
    - "The opening date for [the {subject} ]“{name}” is {start.date}."
    - "The closing date for [the {subject} ]“{name}” is {end.date}."
    - "“{name}” is {subject.a}."
    - "This is “{name}”."
  work:
    - "{name} is a [{genre} ]{type.noun}[ by {author}]."
    - "{name} is a {genre} title[ by {author}][ from {developer}]."
    - "{name} is by {author}."
    - "{name} dates from {year.year}."
  thing:
    - "{name} is a {type.noun}[ in {city}][ near {near}]."
    - "{name} is a {category.noun}."
    - "It serves {cuisine} food."

sentences:
  - "<It is from/The brand is> {brand}."
  - "<It belongs/This item belongs> to the {series} series."
  - "It is in [{district}, ]{city}[, near {near}]."
  - "It is (near|close to) {near}."
  - "The venue is {venue}."
  - "It was developed by {developer}."
  - "It was directed by {director}."
  - "It was published by {publisher}."
  - "It has {pages.number} pages."
  - "It (has|offers) {bedrooms.number} bedrooms[ and {bathrooms.number} bathrooms][, and sleeps {guests.number}]."
  - "It has {bathrooms.number} bathrooms."
  - "It (sleeps|accommodates) {guests.number}."
  - "It has a floor area of {area.measure}."
  - "It was built in {built.year}."
  - "It (has covered {mileage.measure}|has {mileage.measure} on the clock)."
  - "It has a {transmission.text} transmission."
  - "<It is made/Made> (from|of) {material.fact}[, with a {pattern.fact:one} pattern]<[, and weighs {weight.measure}]/>."
  - "<It is available/Available> in {material.option:or}."
  - "<It has a {pattern.fact:one} pattern/The pattern is {pattern.fact:one}>."
  - "<It contains/Made with> {ingredients}."
  - "<It comes/Available> with a {screen.text:or} screen[ and {memory:or} of RAM]."
  - "<It comes/Available> with a {processor:or} processor[ and {storage:or} storage]."
  - "<It comes/Available> with {memory:or} of RAM[ and {storage:or} storage]."
  - "<It comes/Available> with {storage:or} storage."
  - '<It is rated/Rated> at {power.measure}[ \({voltage}\)]<[ and covers {coverage.figure}]/>[, with a (capacity of {capacity.measure}|running time of {runtime.measure})].'
  - "<It has a capacity of/The capacity is> {capacity.measure}."
  - "<It has a running time of/The running time is> {runtime.measure}."
  - "<It covers/The coverage is> {coverage.figure}."
  - "The power supply is {voltage}."
  - "<It offers/Offers> {connectivity.fact} connectivity."
  - "<It (works|is compatible)/Compatible> with {compatibility}."
  - "<It is available/Available> on {platform.list}."
  - "Features include {features}."
  - "<It is suited/Suited> to {climate} conditions."
  - "<It is suited/Suited> to {placement} spaces."
  - "<It is suitable/Suitable> for {activity}."
  - "<Measuring [{length.measure} long, ]{width.measure} wide[, {depth.measure} deep] and {height.measure} high, it weighs {weight.measure}./>"
  - "<It measures/Measures> {length.measure} long[, {width.measure} wide][, {depth.measure} deep][ and {height.measure} high][, and weighs {weight.measure}]."
  - "<It measures/Measures> {width.measure} wide[, {depth.measure} deep][ and {height.measure} high][, and weighs {weight.measure}]."
  - "<It measures/Measures> {height.measure} high[ and {depth.measure} deep][, and weighs {weight.measure}]."
  - "<It measures/Measures> {diameter.measure} across."
  - "<It measures/The dimensions are> {dimensions}."
  - "<It weighs/The weight is> {weight.measure}."
  - "<It (was released|came out)/Released> in {released.year.past}."
  - "<It (was released|came out)/Released> on {released.day.past}."
  - OTHERS
  - "<It (comes|is available)/(Available|Offered)> in ({color.option}|{color.fact:one})[, in (sizes {size:several}|size {size:one})][, from {price.money:lowest}]."
  - "<Its/The> colors are {color.fact:several}."
  - "<It (comes|is available)/(Available|Offered)> in (sizes {size:several}|size {size:one})[, from {price.money:lowest}]."
  - "It is finished in {paint}."
  - "<It comes/Available> in {flavor:or}."
  - "<It has a {scent:or} scent/The scent is {scent:or}>."
  - "<It is made/Made> in {origin}."
  - "Care: {care}."
  - "<It is offered/Offered> in {condition.text} condition."
  - "<It comes with/Backed by> a {warranty.text} warranty."

# These end a text. They take their b forms if a sentence with another subject may come before.
closings:
  - "<It is on sale/Now on sale> (for|at) {sale price}, (down|reduced) from {price}."
  - "<It is on sale/Now on sale> (for|at) {price}, (down|reduced) from {former price}."
  - "(Prices start at {price.money:lowest}|<It (costs|is priced at) {price}[ and is {availability}]/The price is {price}>)[, and the warranty lasts {warranty.measure}]."
  - "The price is {net price} before tax."
  - "The rent is {rent} a month."
  - "The rate is {nightly} a night."
  - "The warranty (lasts|runs for) {warranty.measure}."
  - "Currently {availability}."

outside the US: {colors: colours}

# For any other attribute. LABEL is its name, and A LABEL has its article.
others:
  amount: "<It has A LABEL of/The LABEL is> {value}."
  count: "<It has/With> {value} LABEL."
  date: "<Its/The> LABEL is {value}."
  text: "<Its/The> LABEL is {value}."
  plural: "<Its/The> LABEL are {value}."
  part: "<It has a {value} LABEL/The LABEL is {value}>."
  parts: "<It has {value} LABEL/The LABEL are {value}>."
  passive: "LABEL {value}."
  option: "The LABEL (options are {value:several}|is {value:one})."
  optional: "<It is sold/Sold> {value:or} LABEL."
  labelled: "LABEL: {value}."

# Two of those that open with the key are joined by its words.
joints: {"It has ": " and ", "Its ": ", and its ", "The ": ", and the "}

# A yes/no column's sentences for yes and for no, by a pattern for its name. `it` is the name's gist.
flags:
  - {name: "has (?P<it>.+)", "yes": "<It has/With> IT.", "no": "<It does not have/Without> IT."}
  - {name: "is (?P<it>.+)", "yes": "<It is IT/IT>.", "no": "<It is not/Not> IT."}
  - {name: "(?P<it>.+s) (allowed|welcome)", "yes": "IT are allowed.", "no": "IT are not allowed."}
  - {name: "(?P<it>.+ (collection|range|series))", "yes": "<It belongs/This item belongs> to our IT."}
  - name: "(?P<it>(available|suitable|made|compatible) .+|.*(able|ible|proof|safe|friendly|free|resistant|less|made|[^e]ed)|organic|vegan|vegetarian|halal|kosher|fair ?trade)"
    "yes": "<It is IT/IT>."
    "no": "<It is not/Not> IT."
  - {name: "(?P<it>(.+ )?(fabric|cotton|leather))", "yes": "<It features/Features> IT."}
  - {name: "(?P<it>(.+ )?(FEATURES))", "yes": "<It has/With> IT.", "no": "<It does not have/Without> IT."}
# Things that a product or a home has. Those in `uncounted` take no "a".
features: balcony, garden, garage, pool, terrace, lift, elevator, fireplace, sauna, hood, lid, logo, sunroof, release
uncounted: parking, wifi, wi fi, heating, air conditioning, bluetooth, gps, multiplayer, storage, support
prepositions: by, for, with, in, to, on, from, at
# "It has a spread collar", where others get "Its collar is spread".
parts: collar, neckline, fit, finish, closure, lining, frame, sole, heel, handle, shape, design, cut, sleeves, pockets, legs
with or without: {"true": with, "false": without}

lower: color, material, pattern, style, climate, activity, placement, condition, coverage, paint, transmission, fuel, flavor, scent, genre, ingredients, warranty, care, voltage, connectivity
# Left out where the product's name says them.
in names: brand, category, audience, series, style, color, material, pattern, placement, power, voltage, capacity, screen, memory, storage, flavor, scent
# Where a product has several of these, they are a shop's filters and make no prose.
filters: style, pattern, climate
missing:
  pattern: solid, plain
  size: one size, os, onesize, one size fits all
audiences: {men: men, women: women, kids: kids, boys: boys, girls: girls}
availability:
  in stock: in stock, instock, 1, true, yes, available, auf lager, en stock
  out of stock: out of stock, outofstock, 0, false, no, sold out
  available to pre-order: preorder, pre order
  available on backorder: backorder, on backorder, back order
