from proofcheck_lemmas.rank_one.memorization import memorization

sequences = [[1, 2], [2, 3]]
labels = [[5, -1], [7, 0.5]]
fit = memorization("mine.fit", sequences, labels, eps=0.9)
