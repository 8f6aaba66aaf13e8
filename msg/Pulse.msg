# A reading of the language node's steady clock, by which the learner converts its times. Hosts' clocks need not agree.
string sender    # differs at every start
float64 time_s
