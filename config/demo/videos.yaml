# The demo's videos. Fonts are files of the `demo` extra; motions and music are named in typelens.synth.
night-tram:
  font: fontpkg_poppins/files/Poppins-Medium.ttf
  motion: slide
  music: techno
  colour: "#e8fbff"
  ground: "#12306b"
  seconds: 45
  lyrics: |
    Last tram humming down the hill
    every window running late
    blue sparks writing on the wire
    nobody here can wait
    count the stops and count again
    the city turns its page
    we ride until the morning shift
    unlocks the iron gate
    count the stops and count again

copper-kettle:
  font: fontpkg_crimson_text/files/CrimsonText-Regular.ttf
  motion: still
  music: ambient
  colour: "#33261c"
  ground: "#f3e6cf"
  seconds: 45
  lyrics: |
    Frost has drawn a quiet fern
    across the kitchen glass
    the copper kettle clears its throat
    and lets the minutes pass
    your letter leans against the bread
    unopened one more day
    I like the sound of maybe
    more than what it has to say

gravel-crown:
  font: fontpkg_black_ops_one/files/BlackOpsOne-Regular.ttf
  motion: pop
  music: rock
  colour: "#ffd23f"
  ground: "#5c0f14"
  seconds: 45
  lyrics: |
    KICK THE DUST OFF SUNDAY
    BORROW EVERY SPARK
    WE BUILT A THRONE OF TYRES
    BEHIND THE TRAILER PARK
    GRAVEL CROWN GRAVEL CROWN
    HEAVY ON MY HEAD
    SHOUT IT AT THE PYLONS
    UNTIL THE SKY TURNS RED
    GRAVEL CROWN GRAVEL CROWN
    HEAVY ON MY HEAD

plum-orchard:
  font: fontpkg_pacifico/files/Pacifico-Regular.ttf
  motion: wave
  music: piano
  colour: "#fff4f8"
  ground: "#7a3b69"
  seconds: 45
  lyrics: |
    Meet me where the ladders lean
    and wasps are drunk by noon
    bring a basket bring a hat
    the plums are falling soon
    purple thumbs and grassy knees
    a stone for every wish
    we will carry summer home
    inside a chipped old dish

signal-tower:
  font: fontpkg_bungee/files/Bungee-Regular.ttf
  motion: rock
  music: techno
  colour: "#7dffb2"
  ground: "#1b1b2f"
  seconds: 45
  lyrics: |
    RED LIGHT BLINKING
    OVER SLEEPING FARMS
    SEND ME ANY NUMBER
    SET OFF THE ALARMS
    STATIC ON MY SHOULDERS
    THUNDER IN MY SHOES
    CLIMB THE SIGNAL TOWER
    DANCE OUT ALL THE NEWS
    RED LIGHT BLINKING
    OVER SLEEPING FARMS

low-tide-post:
  font: fontpkg_kalam/files/Kalam-Regular.ttf
  motion: rise
  music: piano
  colour: "#10343c"
  ground: "#bfe6e0"
  seconds: 45
  lyrics: |
    The postman walks the causeway
    when the water steps aside
    with seven cards for seven doors
    and one eye on the tide
    he whistles to the herons
    he knows them all by name
    the sea rubs out his footprints
    he comes back just the same
