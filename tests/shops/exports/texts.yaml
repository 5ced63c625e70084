# For each made-up export: the options of `init`, and the line that each row then gets.
cars.csv:
  options: --currency USD
  lines:
    - "This is a 2019 Norda Vela Sport hatchback in silver. It has covered 42,300 miles. It has a manual transmission. It has 5 doors. Its fuel type is petrol. The price is $11,450."
    - "This is a 2022 Ostra E8 SUV in deep blue. It has covered 8,120 miles. It has an automatic transmission. It has 5 doors. Its fuel type is electric. The price is $31,900."
children.csv:
  options: --currency USD
  lines:
    - ""
    - ""
    - "Meet the Rill AirKnit™ Fleece for women. It is made from wool and recycled nylon. It is not waterproof. It comes in teal, in sizes S and M. It costs $40."
    - ""
    - "The Dale Tote is part of our Bags range. It is made from canvas. It is waterproof. It costs $22."
currencies.csv:
  options: --currency USD
  lines:
    - "Meet the Brisk Kettle. It is rated at 2,200 W. It weighs 2.4 lb. It comes in white or black. It costs $49.99, and the warranty lasts 2 years."
    - ""
    - ""
    - "Meet the Hush Fan. It is rated at 45 W. It weighs 8 lb. It has a noise level of 28 dB. It comes in grey. It costs $89, and the warranty lasts 1 year."
    - ""
    - ""
    - ""
    - ""
features.csv:
  options: --currency USD
  lines:
    - "Meet the Plume Cushion from Atelier Nord. It is made from linen. It has a zip closure. The price is $18.90 before tax."
    - "Meet the Brume Throw from Atelier Nord. It is made from wool. The price is $44 before tax."
field_types.csv:
  options: --currency USD
  lines:
    - "Meet the Ember Candle from Wick Lane. It comes in white or black. It has a fig or cedar scent. It costs $18."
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
    - "The Scree Parka by Holt & Fen is part of our Coats range. It weighs 900 to 950 g. It comes in moss or rust, in sizes S and M, from $180. Care: machine wash cold."
    - ""
    - ""
    - ""
    - "Meet the Beck Flask from Orla. Now on sale for $24, down from $30."
    - "Meet the Cairn Mug from Orla. The type options are Matt and Gloss. The price is $14."
    - ""
homes.csv:
  options: --currency USD
  lines:
    - "This cottage is at 4 Mill Lane in Ludlow. It has 2 bedrooms and 1 bathroom. It has a floor area of 1,050 sq ft. It was built in 1890. It has a garden. It does not have parking. Its energy rating is D. Pets are allowed. The price is £285,000."
    - "This apartment is at 18 Quay Street in Truro. It has 1 bedroom and 1 bathroom. It has a floor area of 540 sq ft. It was built in 2016. It does not have a garden. It has parking. Its energy rating is B. Pets are not allowed. The price is £199,950."
listed_variations.csv:
  options: --currency USD
  lines:
    - "Meet the Hammered Ring. It is made from sterling silver and copper. The ring size options are 6, 7, and 8. The price is £38."
    - "Meet the Pebble Pendant. It is made from sea glass. The price is £26.50."
merchant_feed.tsv:
  options: --currency USD
  lines:
    - "Meet the Moor Shirt for men from Heddle. It comes in blue, in size M. It costs $170 and is in stock."
    - "Meet the Moor Shirt for men from Heddle. It comes in sand, in size L. It is on sale for $150, down from $170. Currently available to pre-order."
    - "The Vale Scarf by Heddle is part of our Scarves range. It comes in plum. It costs $35.50 and is out of stock."
parent_skus.tsv:
  options: --currency USD
  lines:
    - "Meet the Waffle Towel from Loomwell. It is made from cotton, and weighs 250 to 600 g. It comes in white or sage, in sizes Small and Large, from $12."
    - ""
    - ""
parents.csv:
  options: --currency USD
  lines:
    - ""
    - "Meet the Loft Shelf. It is available in oak or walnut. Measuring 90 cm long, 20 cm wide and 4 cm high, it weighs 4 to 4.5 kg. Prices start at $70."
    - ""
    - "Meet the Step Stool. It is available in pine. It weighs 2 kg. It is on sale for $25, down from $32. Currently in stock."
    - "Meet the Tea Tray. It is available in birch. Currently available on backorder."
positions.csv:
  options: --currency USD
  lines:
    - "Meet the Slate Reader from Quill. It comes with 16GB or 32GB storage. The finish options are Matt and Gloss. Prices start at $119."
    - ""
    - ""
    - "The Fell Runner by Tarn is part of our Footwear range. It comes in grey, in sizes 41 and 42. The price is $85."
    - ""
products.jsonl:
  options: --currency USD
  lines:
    - "Meet the Fjell Pack from Tarn. It is made from nylon. It has a capacity of 32 L. It is waterproof. It has a slim fit. Its colors are red and slate. The price is $89.50."
    - "Meet the Fjell Pouch from Tarn. It has a capacity of 2 L. It is not waterproof. It comes in red. The price is $15."
relationships.csv:
  options: --currency USD
  lines:
    - "Meet the Stripe Sailing Top from Skerry. It is made from cotton. It comes in navy or red, in sizes S and M, from $15. Sleeve length: Long Sleeve."
    - ""
    - ""
    - "Meet the Wool Watch Cap from Skerry. The price is $9.50."
row_kinds.csv:
  options: --currency USD
  lines:
    - "Meet the Quay Smock from Harbour Co. It is made from cotton canvas. It has a relaxed fit. It comes in navy or ecru, in sizes S and L. It costs $64."
    - ""
    - ""
    - "Meet the Net Bag from Harbour Co. It is on sale for $9, down from $12."
sale_switch.csv:
  options: --currency USD
  lines:
    - "Meet the Tide Print. It comes in sizes A4 and A3, from $30."
    - ""
    - "Meet the Gull Card. It is on sale for $3, down from $4."
twin_units.csv:
  options: --locale en_GB --currency EUR
  lines:
    - "Meet the Hill Pan. It is made from cast iron, and weighs 2.6 kg. It costs €22."
    - "Meet the Dale Pan. It is made from carbon steel, and weighs 900 g. It costs €38.50."
