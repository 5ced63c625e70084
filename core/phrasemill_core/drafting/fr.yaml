# French sentences, as in en.yaml. None agrees with the product, whose gender is not known.
openings:
  thing:
    - "{name}[, de la marque {brand}][, dans la catégorie {category}]."
sentences:
  - "Cet article est en {material.fact}."
  - "La contenance est de {capacity.measure}."
  - "La puissance est de {power.measure}."
  - "Le poids est de {weight.measure}."
options:
  - "(Disponible|Existe) en {color}[, en (tailles {size:several}|taille {size:one})]."
  - "(Disponible|Existe) en (tailles {size:several}|taille {size:one})."
  - "La garantie est de {warranty.measure}."
  - "En promotion à {sale price} au lieu de {price}."
  - "En promotion à {price} au lieu de {former price}."
  - "(À partir de {price.money:lowest}|Le prix est de {price})."
  - "Cet article est {availability}."
cases: {color: lower, material: lower}
colon: "\u00a0: "
answers: {"true": oui, "false": non}
availability:
  en stock: in stock, instock, 1, true, yes, oui, en stock
  en rupture de stock: out of stock, outofstock, 0, false, no, non
  disponible en précommande: preorder, pre order
