templates:
  - name: by-name
    id: t-a3a430e4
  - name: by-id
    id: t1.eJyLjlZSUNIx1VHKS8xNVYrVAXKT83NTixUy85R0DMB8JR0jHaXk_Jz80iKwAj2QRCwAuk8PVQ
  - name: alias
    id: by-name
  - name: marks
    pattern: "{name} [new] (in {colour}|or not) costs {price} {{net}}."
ban:
  templates: [t-de072640]
  phrases: ["priced at"]
approved_only: true
