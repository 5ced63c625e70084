# For each made-up export: the options of `init`, and the line that each row then gets.
attribute_lines.csv:
  options: --currency USD
  lines:
    - "Meet the Lindo Chair. It is available in oak or walnut, and has an oiled finish. It is stackable, holds up to 120 kg, and was designed by Ana Roos. It measures 48 x 52 x 80 cm. It needs no assembly. It costs $149. Upholstery: Grey Wool or Italian Leather. Seat height: 45 cm."
    - ""
    - "Meet the Hale Table. It is available in ash, and has a matt lacquer finish. It holds up to 80 kg. It measures 200 x 90 x 74 cm. It requires assembly. It costs $890."
    - "Meet the Nest Stools, part of our Chairs range. This product has a powder coated finish. It is stackable, holds up to 100 kg, and was designed by Ana Roos. It requires assembly. It costs $99. Seat height: 62 cm."
cars.csv:
  options: --currency USD
  lines:
    - "This is a 2019 Norda Sport hatchback in silver. It has covered 42,300 miles and has a manual transmission. It runs on petrol and has 5 doors. It costs $11,450."
    - "This is a 2022 Ostra SUV in deep blue. It has covered 8,120 miles and has an automatic transmission. It is electric and has 5 doors. It costs $31,900."
children.csv:
  options: --currency USD
  lines:
    - ""
    - ""
    - "Meet the Rill AirKnit™ Fleece for women. It is made from wool and recycled nylon. It comes in teal, in sizes S and M. It costs $40."
    - ""
    - "The Dale Tote is part of our Bags range. It is made from canvas. It is waterproof. It costs $22."
currencies.csv:
  options: --currency USD
  lines:
    - "Meet the Brisk Kettle. It is rated at 2,200 W and weighs 2.4 lb. It comes in white or black. It costs $49.99, and the warranty lasts 2 years."
    - ""
    - ""
    - "Meet the Hush Fan. It is rated at 45 W, has a noise level of 28 dB, and weighs 8 lb. It comes in grey. It costs $89, and the warranty lasts 1 year."
    - ""
    - ""
    - ""
    - ""
features.csv:
  options: --currency USD
  lines:
    - "Meet the Plume Cushion from Atelier Nord. Made from linen, it has a zip closure. The price is $18.90 before tax."
    - "Meet the Brume Throw from Atelier Nord. It is made from wool. The price is $44 before tax."
field_types.csv:
  options: --currency USD
  lines:
    - "Meet the Ember Candle from Wick Lane. It is available with a fig or cedar scent. It comes in white or black. It costs $18."
    - ""
    - ""
    - "The Dusk Lantern by Wick Lane is part of our Lighting range."
french.csv:
  options: --locale fr_FR --currency EUR
  lines:
    - "Plaid Bruyère, de la marque Maison Lise. Cet article est en laine. Le poids est de 850\u202fg. Disponible en gris. Le prix est de 79,90\_€."
    - "Coussin Dune, de la marque Maison Lise. Cet article est en lin. Le poids est de 400\u202fg. Disponible en écru et ocre. Le prix est de 29\_€."
german.csv:
  options: --locale de_DE
  lines:
    - "Wasserkocher Alva von Nordlicht. Gefertigt aus Edelstahl. Das Gewicht beträgt 1,25 kg. Erhältlich in Weiß. Der Preis beträgt 1.049,90\_€. Kabellänge: 75 cm. Spülmaschinenfest: nein."
    - "Teekanne Runa von Nordlicht. Gefertigt aus Steinzeug. Das Gewicht beträgt 0,8 kg. Erhältlich in Blau. Der Preis beträgt 24,50\_€. Spülmaschinenfest: ja."
handles.csv:
  options: --currency USD
  lines:
    - "The Scree Parka by Holt & Fen is part of our Coat range. It weighs 900 to 950 g. It comes in moss or rust, in sizes S and M, from $180. Machine wash cold."
    - ""
    - ""
    - ""
    - "Meet the Beck Flask from Orla. It is on sale for $24, down from $30."
    - "Meet the Cairn Mug from Orla. It costs $14. Type: Matt or Gloss."
    - ""
homes.csv:
  options: --currency USD
  lines:
    - "This cottage is at 4 Mill Lane in Ludlow. It has 2 bedrooms and 1 bathroom. It has a floor area of 1,050 sq ft and was built in 1890. It has a garden. It costs £285,000. Pets are allowed. Energy rating: D."
    - "This apartment is at 18 Quay Street in Truro. It has 1 bedroom and 1 bathroom. It has a floor area of 540 sq ft and was built in 2016. It also has parking. It costs £199,950. Pets are not allowed. Energy rating: B."
listed_variations.csv:
  options: --currency USD
  lines:
    - "Meet the Hammered Ring. It is made from sterling silver and copper. It costs £38. Ring size: 6, 7, or 8."
    - "Meet the Pebble Pendant. It is made from sea glass. It costs £26.50."
merchant_feed.tsv:
  options: --currency USD
  lines:
    - "Meet the Moor Shirt for men from Heddle. It comes in blue, in size M. It costs $170 and is in stock."
    - "Meet the Moor Shirt for men from Heddle. It comes in sand, in size L. It is on sale for $150, down from $170, and is available to pre-order."
    - "The Vale Scarf by Heddle is part of our Scarves range. It comes in plum. It costs $35.50 and is out of stock."
metafields.csv:
  options: --currency USD
  lines:
    - "Meet the Dew Serum from Ferne. It is vegan and cruelty free. It comes in 30 ml and 50 ml sizes, from $28. Made in the UK. Skin type: Dry, Sensitive. Key ingredients: Hyaluronic Acid, Niacinamide, Vitamin B5. Scent: Unscented. Form: Liquid. How to use: Apply to damp skin morning and night."
    - ""
    - "Meet the Day Shield Cream from Ferne. It is cruelty free. It has SPF 30. It is on sale for $24, down from $30. Made in France. Skin type: All. Key ingredients: Zinc Oxide, Shea Butter. Scent: Sweet Orange. Form: Light cream. How to use: Apply before going outdoors."
    - "Meet the Cleansing Wipes from Ferne. This product is vegan and cruelty free. It costs $6. Made in the United States. Skin type: Oily. Key ingredients: Witch Hazel. Scent: Cucumber."
model_codes.csv:
  options: --currency USD
  lines:
    - "Meet the Cordless Combi Drill from Torva. It weighs 1.6 kg and has 2 speeds. It comes without a battery. It costs $129. Voltage: 18 V. Maximum torque: 60 N⋅m. No-load Speed: 0 to 1,800 rpm. Chuck size: 13 mm. Power source: Battery. Suitable for: Wood, Metal, Masonry."
    - "Meet the Pressure Washer from Torva. It weighs 9.2 kg. It costs $189. Voltage: 230 V. Power source: Mains. Flow rate: 7.5 L/min. Suitable for: Patios, Cars."
option_rows.csv:
  options: --currency USD
  lines:
    - ""
    - "The Roadgrip Touring by Norvik is part of our Car Tyres range. It has a noise level of 69 dB. It comes in sizes 205/55 R16 and 225/45 R17, from $89. Season: Summer. Load index: 91. Speed rating: V."
    - ""
    - ""
    - ""
    - "The Icefang Nordic by Norvik is part of our Car Tyres range. It has a noise level of 72 dB. It comes in size 205/55 R16. It is on sale for $120, down from $140. Season: Winter. Load index: 94. Speed rating: H. Run flat: Yes."
    - ""
    - "The Allroad Van by Halden is part of our Van Tyres range. It has a noise level of 73 dB. Fitting: Supply only or Fitted in store. Season: All. Load index: 104. Speed rating: R."
    - ""
    - ""
parent_skus.tsv:
  options: --currency USD
  lines:
    - "Meet the Waffle Towel from Loomwell. Made from cotton, it weighs 250 to 600 g. It comes in white or sage, in sizes Small and Large, from $12."
    - ""
    - ""
parents.csv:
  options: --currency USD
  lines:
    - ""
    - "Meet the Loft Shelf. It is available in oak or walnut. Measuring 90 cm long, 20 cm wide and 4 cm high, it weighs 4 to 4.5 kg. Prices start at $70."
    - ""
    - "Meet the Step Stool. It is available in pine. It weighs 2 kg. It is on sale for $25, down from $32, and is in stock."
    - "Meet the Tea Tray. It is available in birch. This item is available on backorder."
positions.csv:
  options: --currency USD
  lines:
    - "Meet the Slate Reader from Quill. It is available with a matt or gloss finish. Prices start at $119. Storage: 16GB or 32GB."
    - ""
    - ""
    - "The Fell Runner by Tarn is part of our Footwear range. It comes in grey, in sizes 41 and 42. It costs $85."
    - ""
products.jsonl:
  options: --currency USD
  lines:
    - "Meet the Fjell Pack from Tarn. Made from nylon, it has a slim fit and is waterproof. Its colors are red and slate. It costs $89.50. Volume: 32 l."
    - "Meet the Fjell Pouch from Tarn. It comes in red. It costs $15. Volume: 2 l."
relationships.csv:
  options: --currency USD
  lines:
    - "Meet the Stripe Sailing Top from Skerry. Made from cotton, it has long sleeves. It comes in navy or red, in sizes S and M, from $15."
    - ""
    - ""
    - "Meet the Wool Watch Cap from Skerry. It costs $9.50."
repeated_names.csv:
  options: --currency USD
  lines:
    - "Meet the Ethiopia Guji, part of our Coffee range. It has notes of blueberry, jasmine, and honey, and is organic. Prices start at $14. Options: 250g or 1kg. Roast level: Light. Altitude: 2,100 m."
    - ""
    - "Meet the House Blend, part of our Coffee range. It has notes of milk chocolate and hazelnut. It is from Brazil. It costs $11. Roast level: Medium. Altitude: 1,200 m."
    - "Meet the Paper Filters, part of our Brew Gear range. This product costs $6."
row_kinds.csv:
  options: --currency USD
  lines:
    - "Meet the Quay Smock from Harbour Co. Made from cotton canvas, it has a relaxed fit. It comes in navy or ecru, in sizes S and L. It costs $64."
    - ""
    - ""
    - "Meet the Net Bag from Harbour Co. It is on sale for $9, down from $12."
run_on_options.csv:
  options: --currency USD
  lines:
    - "Meet the Ridge 29. It has a 6061 aluminum frame and 12 gears. It comes in slate or moss, from $1,299. Frame size: M or L. Warranty: Lifetime. Wheel size: 29 in. Brakes: Hydraulic Disc. Groupset: Shimano Deore. Fork travel: 120 mm. Tubeless ready: Yes. Bike type: Mountain."
    - ""
    - ""
    - ""
    - "Meet the Metro E-Bike. It has a steel frame and 8 gears. It is on sale for $1,999, down from $2,199. Warranty: 2 years. Wheel size: 700c. Brakes: Mechanical disc. Bike type: Commuter. Motor: 250W Bafang rear hub. Range: 60 km. Includes: Charger, Rear Rack, Mudguards."
sale_switch.csv:
  options: --currency USD
  lines:
    - "Meet the Tide Print. It comes in sizes A4 and A3, from $30."
    - ""
    - "Meet the Gull Card. It is on sale for $3, down from $4."
three_headers.tsv:
  options: --currency USD
  lines:
    - "Meet the Brisk Jug Blender. It is made from glass and is dishwasher safe. It is rated at 800 W. It costs $59.99. Capacity: 1.5 L. Special features: Pulse Function, Non-Slip Feet. Country of origin: China. Included components: Jug, Lid, Recipe Book. Finish type: Brushed."
    - "Meet the Cast Iron Casserole from Brisk. It is not dishwasher safe. It costs $79. Capacity: 4.2 L. Special features: Self-Basting Lid. Country of origin: France. Included components: Lid. Finish type: Enameled."
twin_units.csv:
  options: --locale en_GB --currency EUR
  lines:
    - "Meet the Hill Pan. Made from cast iron, it weighs 2.6 kg. It costs €22."
    - "Meet the Dale Pan. Made from carbon steel, it weighs 900 g. It costs €38.50."
