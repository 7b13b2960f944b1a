"""From text to a model: counting, Baum-Welch, and the one estimator that both feed."""
