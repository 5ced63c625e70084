# What exports call their columns. Case, accents, spaces and punctuation do not count.
# Within a role, an earlier name is preferred when a table has several.

roles:
  # How rows belong together.
  handle: handle, url handle, handle id, slug, permalink, product id, produkt id
  id: >-
    sku, id, code, reference, item sku, seller sku, custom label, item number, article number,
    number, artikelnummer, ugs, product number, internal id, internal reference, default code
  parent: >-
    parent, parent sku, parent id, parent code, parent product, parent reference, master sku,
    ubergeordnetes produkt, vater artikelnummer, vaterartikel
  children: configurable variations, variations, variant skus, child skus, children skus
  row kind: field type, row type, record type, relationship, parent child, parentage, item
  translation: store view code, store view, locale, language code
  attributes: >-
    additional attributes, attributes, facets, custom fields, specifications, specs, properties,
    feature, item specifics, product detail, eigenschaften, merkmale, caracteristiques
  options: >-
    options, relationship details, variation details, variation specifics, variant values,
    attribute values, variant attributes, variant options
  variation: variation name, variant name, variant title, variation, variant
  copy: >-
    description, body, body html, description long, description short, plain description,
    sales description, description sale, text, ref, short description, long description, summary, copy,
    text block, excerpt, content, details, overview, blurb, teaser, subtitle, bullet point,
    remarks, public remarks, generated text, beschreibung, kurzbeschreibung, descriptif,
    description courte, resume, recapitulatif, descripcion, descrizione
  tags: tags, tag, schlagworter, etiquettes

  # What it is.
  name: >-
    name, title, title short, title long, headline, display name, post title, titel, bezeichnung, artikelname, produktname,
    artikelbezeichnung, nom, titre, designation, libelle, nom du produit, nombre, nome
  brand: >-
    brand, brand name, vendor, manufacturer, manufacturer name, maker, mfr, mfg, marke, hersteller, marque,
    fabricant, marca
  category: >-
    category, categories, category name, category path, subcategory, collection, collections,
    taxons, categ id, reporting category, google product category, department, kategorie, kategorien, warengruppe, categorie,
    categoria
  type: type, product, kind, typ, art, produkttyp, type de produit
  noun: >-
    property type, home type, house type, room type, accommodation type, body type, body style,
    vehicle type, eat type, venue type, objektart, type de bien
  audience: gender, target gender, audience, geschlecht, sexe
  age: age group, age range, age
  series: series, family, product line, product family, serie, gamme
  style: style, style general, style bottom, style top, style bags, stil
  condition: condition, new used, new or used, condition type, condition id, zustand, etat

  # What it is like.
  color: >-
    color, colour, colors, colours, color name, colour name, main color, main colour, primary color,
    primary colour, color family, colour family, color map, farbe, couleur, coloris, colore
  size: size, sizes, size name, shoe size, clothing size, tire size, tyre size, grosse, groesse, taille, pointure, talla
  material: >-
    material, materials, material type, fabric, fabric type, composition, materialien, werkstoff,
    matiere, materiau, matieres
  pattern: pattern, pattern type, muster, motif
  climate: climate, weather
  warranty: >-
    warranty, guarantee, warranty period, warranty length, warranty term, warranty duration,
    warranty description, garantie
  weight: weight, weight value, net weight, gewicht, poids, peso
  length: length, lange, laenge, longueur
  width: width, breite, largeur
  height: height, hohe, hoehe, hauteur
  depth: depth, tiefe, profondeur
  diameter: diameter, durchmesser, diametre
  dimensions: dimensions, dimension, measurements, abmessungen, masse
  capacity: capacity, volume, fassungsvermogen, volumen, fullmenge, contenance, capacite
  power: power, wattage, rated power, leistung, puissance

  # Works.
  author: author, authors, artist, writer, autor, auteur
  publisher: publisher, verlag, editeur
  developer: developer
  director: director
  genre: genre, genres
  pages: pages, page count, number of pages, seiten
  released: >-
    release date, released, release year, publication date, publication year, date published,
    launch date, erscheinungsdatum, date de sortie
  start: start date, begin date, opening date, starts, start, start year, begin year, beginn
  end: end date, closing date, ends, end, end year, ende
  venue: venue, veranstaltungsort

  # Homes.
  city: city, town, village, address locality, stadt, ort, ville
  district: neighborhood, neighbourhood, district, suburb, stadtteil, quartier
  country: country
  address: address, street address, adresse
  cuisine: cuisine, food
  near: near, close to
  bedrooms: bedrooms, bedroom, number of bedrooms, bedrooms total, schlafzimmer, chambres
  bathrooms: bathrooms, bathroom, baths, number of bathrooms, bathrooms total, badezimmer
  guests: guests, sleeps, accommodates, max guests, occupancy
  area: floor area, living area, floor size, living space, area, wohnflache, surface
  built: year built, built, build year, construction year, baujahr
  rent: monthly rent, rent per month, rent pcm
  nightly: price per night, nightly price, nightly rate

  # Vehicles.
  make: make
  model: model, model name, modell, modele
  trim: trim, trim level
  year: year, model year
  mileage: mileage, odometer, kilometerstand, kilometrage
  fuel: fuel, fuel type, kraftstoff, carburant
  transmission: transmission, gearbox, getriebe
  paint: exterior color, exterior colour

  # Buying it.
  price: >-
    price, regular price, selling price, sales price, sell price, your price, standard price, price tax included, price incl tax,
    price incl vat, price inc vat, price inc tax, gross price, price gross, buy it now price, start price, retail price,
    retail, sell, sell for, sells for, our price, web price, shop price, unit price, price each, price ea, asking, asking price, list price, base price, ticket price, fee, course fee,
    preis, regularer preis, verkaufspreis,
    bruttopreis, prix, prix ttc, tarif regulier, precio, prezzo
  net price: price tax excluded, price excl tax, price excl vat, price ex vat, price ex tax, net price, price net, prix ht
  sale price: >-
    sale price, special price, online sale price, promo price, discounted price, offer price, angebotspreis, sonderpreis,
    tarif promo, prix promo
  former price: >-
    compare at price, compare to price, compare price, was price, old price, price old,
    original price, strikethrough price, streichpreis
  # What the price is for. A plain "unit" is one too, if it comes next.
  price unit: >-
    price unit, priced by, priced per, price per, per, sold by, sold per, sold as, selling unit, sale unit,
    sales unit, unit of sale, unit and precision
  on sale: on sale
  sale date: >-
    date sale price starts, date sale price ends, special price from date, special price to date,
    sale price effective date, sale start date, sale end date, sale from date, discount from, discount to
  discount: discount value, discount amount, discount percent, discount
  surcharge: surcharge
  markup: option markup, price modifier, price adjustment, price extra, extra price
  currency: currency, currency code, price currency, wahrung, devise
  availability: >-
    availability, in stock, is in stock, stock status, vorratig, verfugbarkeit, en stock,
    disponibilite

# Words that change no meaning at the start of a header: "Variant Price" is a price.
neutral: product, products, variant, variants, variation, item, listing, article, artikel, produkt, google shopping

# What marks a shop's own attribute, as a pattern at the start of a header.
custom: >-
  custom[ _]?fields?[.:](\w+\.|custom_[a-z]+_)?|(variant )?metafields?[.:] ?(\w+\.)?|(product_)?attr(ibute)?s?[.:_] ?(pa_)?|(spec|feature|property): ?|\*?c:|g:|(specs?|specifications|properties|details|dimensions)\.

# What marks a column of one option's values, and what an exporter adds to any header.
chosen: (product_)?(variation|variant)[ _]option[ _](?!\d|one|two|three|name|value)|option[:.] ?
prefixed: meta:\s?|translations\.\w+\.|x_(studio_)?|(?-i:[A-Z]{2}_(?=[A-Z][a-z]))
# These say nothing in a header's brackets.
idle asides: html, optional, required, text, string, number, list, csv, default, approx

# A header with one of these words holds no fact for a shopper, unless it has a role above.
internal:
  an id: >-
    id, ids, sku, skus, uuid, guid, code, codes, barcode, barcodes, ean, upc, gtin, isbn, mpn, asin,
    vin, mls, slug, ref, identifier, hash, hex, nr, token, plu, fnsku, epid, artikelnummer,
    item number, product number, oem, part number, part no, model number, model no, style number, style no, item no, stock number,
    catalog number, catalogue number, cat no, serial, batch, lot, hs, hts, tariff, postcode, postal,
    plz, registration
  a link or a picture: >-
    url, urls, uri, href, src, images, img, photos, pictures, pic, thumbnail, asset, assets, download,
    alt, swatch, bild, bilder, website, websites, email
  a stock count: >-
    stock, stocks, inventory, qty, quantity, on hand, on order, backorder, backorders, backorderable,
    reorder, restock, replenishment, warehouse, where, stored, aisle, pallet, carton, case pack, moq, par level,
    min order, minimum order, max order, allocated, committed, reserved, incoming, counted, stocktake,
    ordered, received, left, remaining, avail, in hand, how many, best before, expiry, expiration, use by,
    sold, sales, views, bestand, lagerbestand, lager, menge, quantite
  a cost: >-
    cost, costs, cogs, margin, markup, profit, wholesale, purchase, purchased, purchasing, supplier,
    suppliers, supply price, commission, msrp, rrp, invoice, trade price, dealer price, buy price,
    buying price, landed, paid, duty rate, freight, fee, fees, revenue, account, accounting, ledger,
    consignor, einkaufspreis, ek, lieferant, achat, fournisseur, cout
  for search engines: seo, meta, keyword, keywords, search, adwords, ads, google, facebook
  a setting: >-
    status, published, publish, listed, size type, size system, visibility, hidden, enabled, enable, disabled, featured, sort,
    priority, tax, taxes, taxable, vat, gst, ecotax, shipping, postage, delivery, dispatch, pickup enabled,
    lead time, fulfillment, fulfilment, package, packaging, gross weight, volumetric, customs, hazmat,
    dangerous goods, handling, template, config, default, allow, manage, required, policy, upsells, upsell,
    cross sells, crosssell, related, complementary, grouped, ribbon, badge, scope, command, import, export, sync,
    created, updated, modified, deleted, added, archived, timestamp, has options, option set, modifier,
    custom options, bundle values, downloadable links, downloadable samples,
    page, feed, relationship, variation theme, upload, redirect, payment, returns, return rate, refund,
    subscription, loyalty, reward, discount, discountable, sale, promo, promotion, coupon, rating count, votes, likes, custom text, char limit,
    review, reviews,
    sellable, stockable, purchasable, is available, available for order, available from,
    available date, date available, discontinued, dropship, bestseller, best seller, popularity, rank,
    abc, pos, show, gift card, gift message, gift wrap, best offer, latitude, longitude, lat, lng, lon,
    steuer, steuerstatus, steuerklasse, mwst, versand, versandklasse, veroffentlicht, sichtbarkeit,
    aktiv, tva, publie, actif, visibilite, livraison
  a note for staff: >-
    comment, comments, internal, admin, memo, misc, todo, office use, owner, agent, seller, buyer, responsible, manager, staff,
    assigned, approved by, checked by, entered by, notiz, intern, bemerkung, remarque

# As above, but in "Load index" or "Handle material" these belong to an attribute.
often internal:
  an id: handle, key, reference, index, zip
  a link or a picture: link, links, image, photo, picture, media, video, videos, file, files, phone
  a stock count: bin, shelf, rack, bay, units, cases
  a cost: map
  a setting: >-
    visible, active, online, position, layout, track, tracking, profile, gift, button, channel,
    channels, store, mode, info, label, labels, flag, test, theme, clearance, new
  a note for staff: note, notes, private, contact

# A column that is internal in a table that also has one of these.
internal beside:
  standard price: default code, categ id, sale ok, detailed type
  length: shipping class
  width: shipping class
  height: shipping class
  vendor: brand, brand name
  duration: start price
  model: stock status id, tax class id, subtract
  location: sku, barcode, custom label, quantity, qty, stock, item code, product code, cost

# The short ones among them that count at either end of a longer word too.
compounds: cost, url, sku, qty, tax, seo, code

# Name and value in two columns: the headers differ in one word, as in "Option1 Name".
pairs:
  name: name, names, group, groups, key, label, title, nom, nombre
  value: value, values, description, choices, wert, werte, valeur, valeurs, valor
  # The shopper picks one of these values.
  choice: >-
    option, options, variation, variant, variante, declinaison, product attributes values,
    attribute line ids value ids
  fact: >-
    attribute, attributes, attribut, property, feature, spec, specification, info, merkmal,
    eigenschaft
  shown: visible, sichtbar

# Where such a column holds figures, it changes the price in a way that we cannot know.
reductions: >-
  sale, sale amount, sale amt, promo, promotion, special, offer, clearance, clearance price, deal,
  deal price, markdown, marked down, reduced, reduced price, reduced to, reduction, now, now price,
  off, percent off, pct off, disc

# A feed's `section:name:value` keeps its section before these names, unless it is a general one.
of a section: >-
  capacity, color, colour, count, depth, diameter, dimensions, duration, height, length, material, origin,
  period, power, size, term, thickness, time, type, weight, width
general sections: >-
  general, basics, design, details, dimensions, features, info, information, item, key specs,
  measurements, other, overview, physical, product, product details, size, size and weight,
  specifications, specs, tech specs, technical, technical details, technical specifications

# A twin column, as in "weight-unit".
unit: unit, units, uom, unit of measure, unity, einheit, unite
# A price for one of these needs no unit.
single: single, each, ea, item, unit, units, piece, pieces, pc, pcs

# Words of a header that tell its unit.
implied units: {W: wattage, V: voltage, A: amperage, lm: lumens, ct: "carat, carats", "%": "abv, percentage"}

# Values of a column that tells what each row is.
row kinds:
  product: >-
    product, parent, simple, variable, configurable, grouped, bundle, external, virtual,
    downloadable, physical, digital, service, master, physical good, storable product, consumable,
    consu, goods, standard, combo, inventory, non inventory, prepared food and beverage
  variant: variant, variation, sku, child, product variation
  extra: image, video, rule, media, product option, option, category

no value: default title, default
no category: >-
  default category, uncategorized, uncategorised, home, all, all products, shop, shop all, root,
  default, saleable, other, misc, miscellaneous, general, unkategorisiert, accueil, non classe
# Branches of a category tree that hold offers, not kinds of product.
promotions: promotions, sale, offers, clearance, new, new arrivals, featured, best sellers
audiences:
  men: men, mens, male, man, gents
  women: women, womens, female, woman, ladies
  kids: kids, children, childrens
  boys: boys
  girls: girls

# From the smallest up.
sizes:
  xxs: xxs, 2xs, xx small
  xs: xs, x small, extra small
  s: s, small
  m: m, medium
  l: l, large
  xl: xl, x large, extra large
  xxl: xxl, 2xl, xx large
  3xl: 3xl, xxxl
  4xl: 4xl, xxxxl
  5xl: 5xl

# What "It" becomes after a plural name. Any other is "this product".
pairs of: >-
  binoculars, boots, boxers, briefs, chinos, clogs, cufflinks, earbuds, earphones, earrings, flats, glasses,
  gloves, goggles, headphones, heels, hoops, jeans, joggers, leggings, loafers, mittens, mules, pants,
  pliers, pumps, sandals, scissors, shears, shoes, shorts, skates, skis, slippers, sneakers, socks, studs,
  sunglasses, tights, trainers, trousers, trunks, wellingtons

# How the name of a place ends when it takes "the".
with the: >-
  USA, US, UK, EU, UAE, United States, United States of America, United Kingdom, Emirates, Netherlands,
  Philippines, Republic, Islands, Highlands, Lowlands, Alps, Himalayas, Mediterranean, Caribbean

# Tags that stand for an attribute, in a shop that tags most of its products so.
tags:
  color: >-
    beige, black, blue, brown, burgundy, gray, green, grey, khaki, navy, orange, pink, purple, red,
    teal, turquoise, white, yellow
  material: >-
    acrylic, aluminium, aluminum, bamboo, brass, canvas, cashmere, cast iron, ceramic, clay,
    concrete, copper, cork, cotton, denim, glass, jute, leather, linen, marble, metal, nylon, oak,
    plastic, polyester, porcelain, rattan, rubber, silicone, silk, stainless steel, steel, stoneware,
    suede, teak, velvet, wicker, wood, wool

# A column with only these values has this role, whatever it is called.
values:
  placement: indoor, outdoor

# A column is a place in the stockroom if its values name these.
stockroom: aisle, rack, shelf, bin, bay, pallet, warehouse, stockroom, backroom, locker

# A column with only these values is a setting, whatever it is called.
setting values: >-
  add, revise, relist, verify add, fixed price, fixed price item, auction, gtc, deny, continue, shopify, taxable, visible, hidden, draft,
  archived, published, active, inactive, enabled, disabled, pending, approved, live, discontinued

# A column that holds nothing else says nothing.
defaults: {age: adult, condition: "new, 1000"}

# Headers that show a table to be in another language.
languages:
  de: artikelname, beschreibung, bezeichnung, farbe, gewicht, grosse, hersteller, marke, preis, titel
  fr: couleur, fabricant, marque, matiere, nom, poids, prix, taille, titre
