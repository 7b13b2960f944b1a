"""From a model to answers: tags, probabilities, explanations, samples and descriptions."""
