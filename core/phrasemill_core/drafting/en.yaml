# English sentences that say several roles, in the order in which they are tried. Every other
# attribute takes a frame from en_attributes.yaml, or is a detail.
#
# They are written as in templates.yaml, with two additions:
# - A slot names a role from exports/names.yaml, and may ask for a trait: {warranty.measure}. A trait
#   is a kind, or: option, fact, noun, amount, label, fitted, year, day, past. Parts with no such column are cut.
# - <a/b> is b where "It" would be wrong: after a plural name.

# The first for which the table has one of the sets of roles. Only `goods` are named with "the".
subjects:
  vehicle: make + mileage, brand + model + mileage, make + transmission, make + paint, make + fuel + noun
  home: bedrooms, rent, nightly, bathrooms + guests
  event: start, end
  work: author, developer, director, genre, publisher
  goods: brand, price, net price, color, size, material, weight, capacity, availability, warranty
events: exhibition, event, festival, conference, concert, course, tour, show, workshop, fair

openings:
  goods:
    - "<The {name} is a {type.noun}[ (by|from) {brand}][ for {audience}][, part of our {category} range]./>"
    - "<The {name}[ (by|from) {brand}] (is part of|belongs to) our {category} range[ for {audience}]./>"
    - "</((Meet|Discover) the {name}[ (from|by) {brand}], part of our {category} range|Our {category} range includes the {name}[ (from|by) {brand}])[ for {audience}].>"
    - "(Meet|Discover|Introducing) the {name}[ for {audience}][ (from|by) {brand}]."
    - "(Meet|Discover|Introducing) the {brand} {model}[ {type.noun}]."
    - "This is a {type.noun}[ (by|from) {brand}][ for {audience}]."
  vehicle:
    - "(This is|For sale is) a [{year} ]{make}[ {model}][ {trim}][ {type.noun}][ in {paint}]."
    - "(This is|For sale is) a [{year} ]{brand} {model}[ {trim}][ {type.noun}][ in {paint}]."
    - "This is the {name}."
  home:
    - "{name} is a {type.noun}[ at {address}][ in [{district}, ]{city}[, {country}]][, near {near}]."
    - "This {type.noun} is at {address}[ in [{district}, ]{city}[, {country}]]."
    - "This is a {type.noun}[ in [{district}, ]{city}[, {country}]][, near {near}]."
    - "It is at {address}[ in [{district}, ]{city}[, {country}]]."
  event:
    - "The {subject} “{name}” opened in {start.year.past}[ and (ran|continued) until {end.past}]."
    - "The {subject} “{name}” opened on {start.day.past}[ and (ran|continued) until {end.past}]."
    - "The {subject} “{name}” (ran|continued) until {end.past}."
    - "The dates for [the {subject} ]“{name}” are {start.date} to {end.date}."
    - "The opening date for [the {subject} ]“{name}” is {start.date}."
    - "The closing date for [the {subject} ]“{name}” is {end.date}."
    - "“{name}” is {subject.a}."
    - "This is “{name}”."
  work:
    - "{name} is a [{genre} ]{type.noun}[ by {author}]."
    - "{name} is a {genre} title[ by {author}][ from {developer}]."
    - "{name} is by {author}."
  thing:
    - "{name} is a {type.noun}[ in {city}[, {country}]][ near {near}]."
    - "{name} is a {category.noun}."

sentences:
  - "It is from {brand}."
  - "It fits the {make.fitted} {model}."
  - "It is in [{district}, ]{city}[, {country}][, near {near}]."
  - "It is in {district}."
  - "It is (near|close to) {near}."
  - "The venue is {venue}."
  - "It was developed by {developer}[ and published by {publisher}]."
  - "It was directed by {director}."
  - "It was published by {publisher}[ in {released.year.past}][ on {released.day.past}][ and has {pages.number} pages]."
  - "It (was released|came out) in {released.year.past}."
  - "It (was released|came out) on {released.day.past}."
  - "It (has|offers) {bedrooms.number} bedrooms[ and {bathrooms.number} bathrooms][, and sleeps {guests.number}]."

measures:
  - "Measuring [{length.measure} long, ]{width.measure} wide[, {depth.measure} deep] and {height.measure} high, it weighs {weight.measure}."
  - "It measures {length.measure} long[, {width.measure} wide][, {depth.measure} deep] and {height.measure} high[, and weighs {weight.measure}]."
  - "It measures {length.measure} long and {width.measure} wide[, and weighs {weight.measure}]."
  - "It measures {width.measure} wide[, {depth.measure} deep] and {height.measure} high[, and weighs {weight.measure}]."
  - "It measures {height.measure} high and ({diameter.measure} across|{depth.measure} deep)[, and weighs {weight.measure}]."

options:
  - "It (comes|is available) in ({color.option}|{color.fact:one})[, in (sizes {size.label:several}|size {size.label:one}|{size.amount:several} sizes|a {size.amount:one} size)][, from {price.money:lowest}[ {price unit}]]."
  - "Its colors are {color.fact:several}."
  - "It (comes|is available) in (sizes {size.label:several}|size {size.label:one}|{size.amount:several} sizes|a {size.amount:one} size)[, from {price.money:lowest}[ {price unit}]]."
  - "It is finished in {paint}."

closings:
  - "It is on sale (for|at) {sale price}[ {price unit}], (down|reduced) from {price}[, and is {availability}]."
  - "It is on sale (for|at) {price}[ {price unit}], (down|reduced) from {former price}[, and is {availability}]."
  - "(Prices start at {price.money:lowest}[ {price unit}]|It (costs|is priced at) {price}[ {price unit}][ and is {availability}])[, and the warranty lasts {warranty.measure}]."
  - "The price is {net price}[ {price unit}] before tax."
  - "The rent is {rent} a month."
  - "The rate is {nightly} a night."
  - "The warranty (lasts|runs for) {warranty.measure}."
  - "This item is {availability}."

outside the US: {" colors are ": " colours are ", personalized: personalised}
colon: ": "
answers: {"true": "Yes", "false": "No"}

cases: {color: lower, paint: lower, genre: prose}
# Left out where the product's name says them, as is any attribute that a sampled name says.
in names: brand, category, audience, series, color, material
# Said even so, where a header has one of these words: a shopper looks for them under that label.
warnings: allergen, allergens, allergy, contain, contains, ingredients, warning, warnings
# Where a product has several of these, they are a shop's filters and make no prose.
filters: style, pattern, climate
missing:
  age: adult, adults
  pattern: solid, plain
  size: one size, os, onesize, one size fits all
# By eBay's numbers for them.
conditions: {1000: new, 1500: unused, 1750: new but imperfect, 2000: refurbished, 2010: refurbished, 2020: refurbished, 2030: refurbished, 2500: refurbished, 2750: like-new, 3000: used, 4000: very good, 5000: good, 6000: acceptable, 7000: non-working}
audiences: {men: men, women: women, kids: kids, boys: boys, girls: girls}
availability:
  in stock: in stock, instock, 1, true, yes, available, auf lager, en stock
  out of stock: out of stock, outofstock, 0, false, no, sold out
  available to pre-order: preorder, pre order
  available on backorder: backorder, on backorder, back order
