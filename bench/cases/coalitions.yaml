title: Two coalitions of 32 forces
rules: war-machine
edition: classic
armies:
  League:
    forces:
      City 1: {troops: 100, br: 55}
      City 2: {troops: 1000, br: 66}
      City 3: {troops: 950, br: 77}
      City 4: {troops: 900, br: 88}
      City 5: {troops: 850, br: 99}
      City 6: {troops: 800, br: 57}
      City 7: {troops: 750, br: 68}
      City 8: {troops: 700, br: 79}
      City 9: {troops: 650, br: 90}
      City 10: {troops: 600, br: 101}
      City 11: {troops: 550, br: 59}
      City 12: {troops: 500, br: 70}
      City 13: {troops: 450, br: 81}
      City 14: {troops: 400, br: 92}
      City 15: {troops: 350, br: 103}
      City 16: {troops: 300, br: 61}
      City 17: {troops: 250, br: 72}
      City 18: {troops: 200, br: 83}
      City 19: {troops: 150, br: 94}
      City 20: {troops: 100, br: 105}
      City 21: {troops: 1000, br: 63}
      City 22: {troops: 950, br: 74}
      City 23: {troops: 900, br: 85}
      City 24: {troops: 850, br: 96}
      City 25: {troops: 800, br: 107}
      City 26: {troops: 750, br: 65}
      City 27: {troops: 700, br: 76}
      City 28: {troops: 650, br: 87}
      City 29: {troops: 600, br: 98}
      City 30: {troops: 550, br: 56}
      City 31: {troops: 500, br: 67}
      City 32: {troops: 450, br: 78}
  Empire:
    forces:
      Legion 1: {troops: 100, br: 55}
      Legion 2: {troops: 850, br: 72}
      Legion 3: {troops: 650, br: 89}
      Legion 4: {troops: 450, br: 106}
      Legion 5: {troops: 250, br: 70}
      Legion 6: {troops: 1000, br: 87}
      Legion 7: {troops: 800, br: 104}
      Legion 8: {troops: 600, br: 68}
      Legion 9: {troops: 400, br: 85}
      Legion 10: {troops: 200, br: 102}
      Legion 11: {troops: 950, br: 66}
      Legion 12: {troops: 750, br: 83}
      Legion 13: {troops: 550, br: 100}
      Legion 14: {troops: 350, br: 64}
      Legion 15: {troops: 150, br: 81}
      Legion 16: {troops: 900, br: 98}
      Legion 17: {troops: 700, br: 62}
      Legion 18: {troops: 500, br: 79}
      Legion 19: {troops: 300, br: 96}
      Legion 20: {troops: 100, br: 60}
      Legion 21: {troops: 850, br: 77}
      Legion 22: {troops: 650, br: 94}
      Legion 23: {troops: 450, br: 58}
      Legion 24: {troops: 250, br: 75}
      Legion 25: {troops: 1000, br: 92}
      Legion 26: {troops: 800, br: 56}
      Legion 27: {troops: 600, br: 73}
      Legion 28: {troops: 400, br: 90}
      Legion 29: {troops: 200, br: 107}
      Legion 30: {troops: 950, br: 71}
      Legion 31: {troops: 750, br: 88}
      Legion 32: {troops: 550, br: 105}
