# What headline style may write in place of whole words, in any letter case.
short_forms:
  and: "&"
  as well as: "&"
  in order to: to
  prior to: before
  due to the fact that: because
  in the event that: if
  at this time: now
  approximately: about
  information: info
  cannot: can't
  do not: don't
  does not: doesn't
  did not: didn't
  will not: won't
  monday: Mon
  tuesday: Tue
  wednesday: Wed
  thursday: Thu
  friday: Fri
  saturday: Sat
  sunday: Sun
  united kingdom: UK
  united states: US
  united states of america: US
  european union: EU

# These are names or other words too, so they are shortened only beside a number.
beside_a_number:
  january: Jan
  february: Feb
  march: Mar
  april: Apr
  august: Aug
  september: Sep
  october: Oct
  november: Nov
  december: Dec
  minutes: mins
  hours: hrs
  kilometres: km
  kilometers: km
  kilograms: kg
  milligrams: mg

# "A few" is not "few". An article also stays after a number and its unit, as in "$5 a day".
article_stays_before: [few, little, lot, number, couple, hundred, thousand, million, half, most]
