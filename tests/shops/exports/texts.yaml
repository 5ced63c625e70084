# For each made-up export: the options of `init`, and the line that each row then gets.
attribute_lines.csv:
  options: --currency USD
  lines:
    - "Meet the Lindo Chair. It is available in oak or walnut, and is upholstered in grey wool or Italian leather. It has an oiled finish and a seat height of 45 cm, and is stackable. It holds up to 120 kg and measures 48 x 52 x 80 cm. It was designed by Ana Roos. It needs no assembly. It costs $149."
    - ""
    - "Meet the Hale Table. It is available in ash. It has a matt lacquer finish. It holds up to 80 kg and measures 200 x 90 x 74 cm. It requires assembly. It costs $890."
    - "Meet the Nest Stools, part of our Chairs range. This product has a powder coated finish and a seat height of 62 cm, and is stackable. It holds up to 100 kg. It was designed by Ana Roos. It requires assembly. It costs $99."
cars.csv:
  options: --currency USD
  lines:
    - "This is a 2019 Norda Vela Sport hatchback in silver. It has covered 42,300 miles and has a manual transmission. It runs on petrol and has 5 doors. It costs $11,450."
    - "This is a 2022 Ostra E8 SUV in deep blue. It has covered 8,120 miles and has an automatic transmission. It is electric and has 5 doors. It costs $31,900."
children.csv:
  options: --currency USD
  lines:
    - ""
    - ""
    - "Meet the Rill AirKnit™ Fleece for women. It is made from wool and recycled nylon. It comes in teal, in sizes S and M. It costs $40."
    - ""
    - "The Dale Tote is part of our Bags range. Made from canvas, it is waterproof. It costs $22."
currencies.csv:
  options: --currency USD
  lines:
    - "Meet the Brisk Kettle. Rated at 2,200 W, it weighs 2.4 lb. It comes in white or black. It costs $49.99, and the warranty lasts 2 years."
    - ""
    - ""
    - "Meet the Hush Fan. Rated at 45 W, it weighs 8 lb and has a noise level of 28 dB. It comes in grey. It costs $89, and the warranty lasts 1 year."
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
    - "Wasserkocher Alva von Nordlicht. Gefertigt aus Edelstahl. Das Gewicht beträgt 1,25 kg. Kabellänge: 75 cm. Spülmaschinenfest: nein. Erhältlich in Weiß. Der Preis beträgt 1.049,90\_€."
    - "Teekanne Runa von Nordlicht. Gefertigt aus Steinzeug. Das Gewicht beträgt 0,8 kg. Spülmaschinenfest: ja. Erhältlich in Blau. Der Preis beträgt 24,50\_€."
handles.csv:
  options: --currency USD
  lines:
    - "The Scree Parka by Holt & Fen is part of our Coats range. It weighs 900 to 950 g. It comes in moss or rust, in sizes S and M, from $180. Machine wash cold."
    - ""
    - ""
    - ""
    - "Meet the Beck Flask from Orla. This item is on sale for $24, down from $30."
    - "Meet the Cairn Mug from Orla. It is available as matt or gloss. The price is $14."
    - ""
homes.csv:
  options: --currency USD
  lines:
    - "This cottage is at 4 Mill Lane in Ludlow. It has 2 bedrooms and 1 bathroom. It has a floor area of 1,050 sq ft and an energy rating of D, and was built in 1890. It also has a garden. Pets are allowed. The price is £285,000."
    - "This apartment is at 18 Quay Street in Truro. It has 1 bedroom and 1 bathroom. It has a floor area of 540 sq ft and an energy rating of B, and was built in 2016. It also has parking. Pets are not allowed. The price is £199,950."
listed_variations.csv:
  options: --currency USD
  lines:
    - "Meet the Hammered Ring. Made from sterling silver and copper, it comes in ring sizes 6, 7, and 8. It costs £38."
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
    - "Meet the Dew Serum from Ferne, part of our Face Serums range. It comes in liquid form and is unscented. It is vegan and cruelty free. It is suitable for dry and sensitive skin. It is made in the UK. Its key ingredients include hyaluronic acid, niacinamide, and vitamin B5. It comes in 30 ml and 50 ml sizes, from $28. Apply to damp skin morning and night."
    - ""
    - "Meet the Day Shield Cream from Ferne, part of our Sunscreen range. It comes in light cream form and has a sweet orange scent. It is cruelty free. It is suitable for all skin types, and has SPF 30. It is made in France. Its key ingredients include zinc oxide and shea butter. Apply before going outdoors. This item is on sale for $24, down from $30."
    - "Meet the Cleansing Wipes from Ferne, part of our Facial Cleansers range. This product has a cucumber scent. It is vegan and cruelty free. It is suitable for oily skin. It is made in the United States. Its key ingredients include witch hazel. The price is $6."
model_codes.csv:
  options: --currency USD
  lines:
    - "Meet the Cordless Combi Drill from Torva. It has a 13 mm chuck, an LED light, and 2 speeds. It offers a brushless motor, a maximum torque of 60 N⋅m, and a no-load speed of 0 to 1,800 rpm. It is battery-powered, runs on 18 V, and weighs 1.6 kg. It is suitable for wood, metal, and masonry. It comes without a battery. It costs $129."
    - "Meet the Pressure Washer from Torva. It offers an induction motor. It is mains-powered, runs on 230 V, and weighs 9.2 kg. Suitable for patios and cars, it has a flow rate of 7.5 L/min. It costs $189."
option_rows.csv:
  options: --currency USD
  lines:
    - ""
    - "The Roadgrip Touring by Norvik is part of our Car Tyres range. It has a load index of 91, a speed rating of V, and a noise level of 69 dB. It is suitable for summer use. It comes in sizes 205/55 R16 and 225/45 R17, from $89."
    - ""
    - ""
    - ""
    - "The Icefang Nordic by Norvik is part of our Car Tyres range. It has a load index of 94, a speed rating of H, and a noise level of 72 dB. It is suitable for winter use and is a run flat design. It comes in size 205/55 R16. It is on sale for $120, down from $140."
    - ""
    - "The Allroad Van by Halden is part of our Van Tyres range. It has a load index of 104, a speed rating of R, and a noise level of 73 dB. It is suitable for all seasons. Its fitting options are supply only and fitted in store."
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
    - "Meet the Slate Reader from Quill. It is available with a matt or gloss finish and with 16GB or 32GB of storage. Prices start at $119."
    - ""
    - ""
    - "The Fell Runner by Tarn is part of our Footwear range. It comes in grey, in sizes 41 and 42. It costs $85."
    - ""
products.jsonl:
  options: --currency USD
  lines:
    - "Meet the Fjell Pack from Tarn. Made from nylon, it has a slim fit. It has a volume of 32 L and is waterproof. Its colors are red and slate. It costs $89.50."
    - "Meet the Fjell Pouch from Tarn. It has a volume of 2 L. It comes in red. It costs $15."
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
    - "Meet the Ethiopia Guji, part of our Coffee range. Processed by the natural method, it is a light roast, and has notes of blueberry, jasmine, and honey. It is grown at 2,100 m. It comes in a choice of 250g or 1kg, and is organic. Prices start at $14."
    - ""
    - "Meet the House Blend, part of our Coffee range. Processed by the washed method, it is a medium roast, and has notes of milk chocolate and hazelnut. It is grown at 1,200 m and comes from Brazil. It costs $11."
    - "Meet the Paper Filters, part of our Brew Gear range. It costs $6."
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
    - "Meet the Ridge 29. It is a mountain bike, and has a 6061 aluminum frame and a Shimano Deore groupset. It has 29-inch wheels, hydraulic disc brakes, and 12 gears. It is tubeless ready, and comes in frame sizes M and L. It has a fork travel of 120 mm. It is backed by a lifetime warranty. It comes in slate or moss, from $1,299."
    - ""
    - ""
    - ""
    - "Meet the Metro E-Bike. It is a commuter bike and has a steel frame. It has 700c wheels, mechanical disc brakes, and 8 gears. It also has a 250W Bafang rear hub motor and a range of 60 km. Backed by a 2-year warranty, it comes with a charger, a rear rack, and mudguards. It is on sale for $1,999, down from $2,199."
sale_switch.csv:
  options: --currency USD
  lines:
    - "Meet the Tide Print. It comes in sizes A4 and A3, from $30."
    - ""
    - "Meet the Gull Card. It is on sale for $3, down from $4."
three_headers.tsv:
  options: --currency USD
  lines:
    - "Meet the Brisk Jug Blender. Made from glass, it is dishwasher safe and is rated at 800 W. It has a brushed finish and a capacity of 1.5 L, and comes from China. It features a pulse function and non-slip feet, and comes with a jug, a lid, and a recipe book. It costs $59.99."
    - "Meet the Cast Iron Casserole from Brisk. It is not dishwasher safe. It has an enameled finish and a capacity of 4.2 L, and comes from France. It features a self-basting lid, and comes with a lid. It costs $79."
twin_units.csv:
  options: --locale en_GB --currency EUR
  lines:
    - "Meet the Hill Pan. Made from cast iron, it weighs 2.6 kg. It costs €22."
    - "Meet the Dale Pan. Made from carbon steel, it weighs 900 g. It costs €38.50."
