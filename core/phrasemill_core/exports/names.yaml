# What exports call their columns. Case, accents, spaces and punctuation do not count.
# Within a role, an earlier name is preferred when a table has several.

roles:
  # How rows belong together.
  handle: handle, url handle, handle id, slug, permalink, product id, produkt id
  id: >-
    sku, id, code, reference, item sku, seller sku, custom label, item number, article number,
    artikelnummer, ugs
  parent: >-
    parent, parent sku, parent id, parent code, parent product, parent reference, master sku,
    ubergeordnetes produkt, vater artikelnummer, vaterartikel
  children: configurable variations, variations, variant skus, child skus, children skus
  row kind: field type, row type, record type, relationship, parent child, parentage, item
  translation: store view code, store view, locale, language code
  attributes: >-
    additional attributes, attributes, facets, custom fields, specifications, specs, properties,
    feature, item specifics, product detail, eigenschaften, merkmale, caracteristiques
  options: options, relationship details, variation details, variation specifics
  copy: >-
    description, body, body html, text, ref, short description, long description, summary, copy,
    text block, excerpt, content, details, overview, blurb, teaser, subtitle, bullet point,
    remarks, public remarks, generated text, beschreibung, kurzbeschreibung, descriptif,
    description courte, resume, recapitulatif, descripcion, descrizione
  tags: tags, tag, schlagworter, etiquettes

  # What it is.
  name: >-
    name, title, headline, display name, post title, titel, bezeichnung, artikelname, produktname,
    artikelbezeichnung, nom, titre, designation, libelle, nom du produit, nombre, nome
  brand: >-
    brand, brand name, vendor, manufacturer, manufacturer name, maker, marke, hersteller, marque,
    fabricant, marca
  category: >-
    category, categories, category name, category path, subcategory, collection, collections,
    taxons, google product category, department, kategorie, kategorien, warengruppe, categorie,
    categoria
  type: type, product, kind, typ, art, produkttyp, type de produit
  noun: >-
    property type, home type, house type, room type, accommodation type, body type, body style,
    vehicle type, eat type, venue type, objektart, type de bien
  audience: gender, target gender, audience, geschlecht, sexe
  age: age group, age range, age
  series: series, family, product line, product family, serie, gamme
  style: style, style general, style bottom, style top, style bags, stil
  condition: condition, condition type, zustand, etat

  # What it is like.
  color: color, colour, colors, colours, color name, colour name, farbe, couleur, coloris, colore
  size: size, sizes, size name, shoe size, clothing size, grosse, groesse, taille, pointure, talla
  material: >-
    material, materials, material type, fabric, fabric type, composition, materialien, werkstoff,
    matiere, materiau, matieres
  pattern: pattern, pattern type, muster, motif
  climate: climate, weather
  activity: activity, activities, occasion, ideal for, suitable for, best for, recommended use
  features: features, key features, amenities, facilities, ausstattung, equipements
  care: care, care instructions, washing instructions, pflege, pflegehinweise, entretien
  origin: country of origin, country of manufacture, made in, herkunftsland, pays d origine
  flavor: flavor, flavour, flavors, flavours, flavor name
  scent: scent, fragrance, scent name
  ingredients: ingredients, zutaten
  compatibility: compatibility, compatible with, compatible devices, works with, fits
  warranty: warranty, guarantee, warranty period, warranty length, garantie
  weight: weight, weight value, net weight, gewicht, poids, peso
  length: length, lange, laenge, longueur
  width: width, breite, largeur
  height: height, hohe, hoehe, hauteur
  depth: depth, tiefe, profondeur
  diameter: diameter, durchmesser, diametre
  dimensions: dimensions, dimension, measurements, abmessungen, masse
  capacity: capacity, volume, fassungsvermogen, volumen, fullmenge, contenance, capacite
  power: power, wattage, rated power, leistung, puissance
  voltage: voltage, power supply, spannung, tension
  runtime: runtime, battery life, battery runtime, akkulaufzeit, autonomie
  coverage: coverage, room coverage, coverage area
  connectivity: connectivity
  screen: screen size, display size, monitor size
  processor: processor, cpu, prozessor, processeur
  memory: ram, memory, arbeitsspeicher
  storage: storage, hdd, ssd, hard drive, storage capacity
  platform: platform, platforms, operating system, os

  # Works.
  author: author, authors, writer, autor, auteur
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
    price, regular price, selling price, standard price, price tax included, price incl tax,
    price incl vat, gross price, price gross, buy it now price, start price, retail price,
    unit price, asking price, list price, base price, preis, regularer preis, verkaufspreis,
    bruttopreis, prix, prix ttc, tarif regulier, precio, prezzo
  net price: price tax excluded, price excl tax, price excl vat, price ex vat, net price, prix ht
  sale price: >-
    sale price, special price, discounted price, offer price, angebotspreis, sonderpreis,
    tarif promo, prix promo
  former price: compare at price, compare price, was price, old price, original price, streichpreis
  on sale: on sale
  sale date: >-
    date sale price starts, date sale price ends, special price from date, special price to date,
    sale price effective date, sale start date, sale end date, sale from date
  discount: discount value, discount amount, discount percent, discount
  surcharge: surcharge
  currency: currency, currency code, price currency, wahrung, devise
  availability: >-
    availability, in stock, is in stock, stock status, vorratig, verfugbarkeit, en stock,
    disponibilite

# Words that change no meaning at the start of a header: "Variant Price" is a price.
neutral: product, products, variant, variants, item, listing, article, artikel, produkt, google shopping

# What marks a shop's own attribute, as a pattern at the start of a header.
custom: >-
  custom[ _]?fields?[.:](\w+\.)?|(variant )?metafields?[.:] ?(\w+\.)?|attributes?[.:] ?(pa_)?|\*?c:|g:|(specs?|specifications|properties|details|dimensions)\.

# A header with one of these words holds no fact for a shopper, unless it has a role above.
internal:
  an id: >-
    id, ids, sku, skus, uuid, guid, code, codes, barcode, ean, upc, gtin, isbn, mpn, asin, vin, mls,
    handle, slug, key, ref, reference, identifier, hash, hex, index, nr, artikelnummer, part number,
    model number, serial, stock number, hs, zip, postcode, postal, plz, registration
  a link or a picture: >-
    url, urls, uri, link, links, href, src, image, images, img, photo, photos, picture, pictures,
    pic, thumbnail, asset, assets, media, video, videos, file, files, download, alt, swatch, bild,
    bilder, website, websites, email, phone
  a stock count: >-
    stock, stocks, inventory, qty, quantity, on hand, backorder, backorders, backorderable, reorder,
    warehouse, bin, sold, sales, views, bestand, lagerbestand, lager, menge, quantite
  a cost: >-
    cost, costs, cogs, margin, markup, profit, wholesale, purchase, supplier, commission, msrp, map,
    rrp, invoice, trade price, dealer price, buy price, buying price, einkaufspreis, ek, lieferant,
    achat, fournisseur, cout
  for search engines: seo, meta, keyword, keywords, search, adwords, page title, google, facebook
  a setting: >-
    status, published, publish, visible, visibility, hidden, active, enabled, enable, disabled,
    online, featured, position, sort, priority, tax, taxable, vat, ecotax, shipping, delivery,
    dispatch, fulfillment, fulfilment, package, packaging, handling, template, layout, config,
    default, allow, track, tracking, manage, required, requires, policy, profile, gift, upsells,
    upsell, cross sells, crosssell, related, grouped, button, ribbon, channel, channels, store,
    scope, action, command, import, export, sync, created, updated, modified, deleted, added,
    timestamp, has options, option set, mode, info, page, feed, relationship, upload,
    redirect, label, labels, flag, test, payment, returns, theme,
    latitude, longitude, lat, lng, lon, steuer, steuerstatus, steuerklasse, mwst, versand,
    versandklasse, veroffentlicht, sichtbarkeit, aktiv, tva, publie, actif, visibilite, livraison
  a note for staff: >-
    note, notes, comment, comments, internal, private, admin, memo, owner, agent, seller, contact,
    notiz, intern, bemerkung, remarque

# The short ones among them that count at either end of a longer word too.
compounds: cost, url, sku, qty, tax, seo, code

# Name and value in two columns: the headers differ in one word, as in "Option1 Name".
pairs:
  name: name, names, group, groups, key, label, nom, nombre
  value: value, values, description, wert, werte, valeur, valeurs, valor
  # The shopper picks one of these values.
  choice: option, options, variation, variant, variante, declinaison
  fact: attribute, attributes, attribut, property, feature, spec, specification, merkmal, eigenschaft
  shown: visible, sichtbar

# A twin column, as in "weight-unit".
unit: unit, units, uom, unit of measure, einheit, unite

# Values of a column that tells what each row is.
row kinds:
  product: >-
    product, parent, simple, variable, configurable, grouped, bundle, external, virtual,
    downloadable, physical, digital, service, master
  variant: variant, variation, sku, child
  extra: image, video, rule, media

no value: default title
no category: >-
  default category, uncategorized, uncategorised, home, all, all products, shop, shop all, root,
  default, other, misc, miscellaneous, general, unkategorisiert, accueil, non classe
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

# How the name of a yes/no column ends when it is surely for shoppers.
qualities: proof, safe, friendly, free, resistant, washable, recyclable, made, organic, vegan, vegetarian

# A column that holds nothing else says nothing.
defaults: {age: adult, condition: new}

# Headers that show a table to be in another language.
languages:
  de: artikelname, beschreibung, bezeichnung, farbe, gewicht, grosse, hersteller, marke, preis, titel
  fr: couleur, fabricant, marque, matiere, nom, poids, prix, taille, titre
