columns:
  name:     {kind: name}
  audience: {kind: choice, words: {men: men, women: women}}
  material: {kind: text, case: lower}
  color:    {kind: text, case: lower}
  price:    {kind: money, currency: USD}
  eco_collection: {kind: flag}
sentences:
  - "Meet the {name}[ for {audience}][, made from {material}]."
  - {say: "This style belongs to our eco collection.", when: {eco_collection: true}}
  - "Available in {color:or}, in (sizes {size:several}|size {size:one})."
  - "(Prices start at {price:lowest}|The price is {price})."
templates:
  - name: title
    lines: ["{name}[ for {audience}][ in {color:or}]"]
  - name: bullets
    lines:
      - "<li>Made from {material}</li>"
      - "<li>Available in {color:or}</li>"
      - "<li>(Sizes {size:several}|Size {size:one})</li>"
      - {say: "<li>Part of our eco collection</li>", when: {eco_collection: true}}
