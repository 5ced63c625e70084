columns:
  name:   {kind: name}
  Color:  {kind: text, case: lower}
  price:  {kind: money, currency_column: currency}
  weight: {kind: measure, unit_column: weight_unit}
  custom_field.custom.wattage:  {kind: measure}
  custom_field.custom.capacity: {kind: measure}
  custom_field.custom.warranty: {kind: measure}
sentences:
  - "The {name} weighs {weight} and comes in {Color:or}."
  - "It (starts at {price:lowest}|costs {price}), and the warranty lasts {custom_field.custom.warranty}."
templates:
  - name: title
    lines: ["{name} in {Color:or}"]
  - name: bullets
    lines:
      - "<li>Room coverage: {custom_field.custom.room_coverage}</li>"
      - "<li>Power: {custom_field.custom.wattage} ({custom_field.custom.voltage})</li>"
      - "<li>Capacity: {custom_field.custom.capacity}</li>"
      - "<li>Running time: {custom_field.custom.runtime}</li>"
      - "<li>Weight: {weight}</li>"
      - "<li>Warranty: {custom_field.custom.warranty}</li>"
