# German sentences, as in en.yaml. None has a pronoun or an article, which would need the gender.
openings:
  thing:
    - "{name}[ von {brand}][ aus der Kategorie {category}]."
sentences:
  - "(Gefertigt|Hergestellt) aus {material.fact}."
  - "Das Fassungsvermögen beträgt {capacity.measure}."
  - "Die Leistung beträgt {power.measure}."
  - "Das Gewicht beträgt {weight.measure}."
options:
  - "(Erhältlich|Lieferbar) in {color}[, in (den Größen {size:several}|Größe {size:one})]."
  - "(Erhältlich|Lieferbar) in (den Größen {size:several}|Größe {size:one})."
  - "Die Garantie beträgt {warranty.measure}."
  - "Jetzt für {sale price} statt {price}."
  - "Jetzt für {price} statt {former price}."
  - "(Die Preise beginnen bei {price.money:lowest}|Der Preis beträgt {price})."
  - "Der Artikel ist {availability}."
colon: ": "
answers: {"true": ja, "false": nein}
availability:
  auf Lager: in stock, instock, 1, true, yes, ja, auf lager
  nicht auf Lager: out of stock, outofstock, 0, false, no, nein
  vorbestellbar: preorder, pre order
