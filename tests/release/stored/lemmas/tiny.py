from proofcheck import computed, exp

computed("mine.tiny", "A gap that no float shows", then=1 + exp(-1000) > 1, digits=500)
