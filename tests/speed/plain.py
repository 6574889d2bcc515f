"""The study as an able person would script it with scikit-learn and NumPy: the baseline.

It takes the shortcuts that such a person would: values are float32, the committee is one
array, the pool is scored again only after an update, and rankings and ceilings are computed once
for a split. Each method returns MaxF1 at its points.
"""

import warnings
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import xlogy
from sklearn.exceptions import ConvergenceWarning
from sklearn.feature_extraction.text import TfidfTransformer, TfidfVectorizer
from sklearn.metrics import precision_recall_curve
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC, l1_min_c
from sklearn.tree import DecisionTreeClassifier

warnings.simplefilter("ignore", ConvergenceWarning)


def vectorize(texts):
    if sum("\u4e00" <= character <= "\u9fff" for character in texts[0]) > len(texts[0]) / 3:
        tokens = {"analyzer": "char", "ngram_range": (1, 2)}
    else:
        tokens = {"token_pattern": r"[^\W_]+"}
    vectorizer = TfidfVectorizer(min_df=2, sublinear_tf=True, dtype=np.float32, **tokens)
    return sparse.csr_matrix(vectorizer.fit_transform(texts))


def weigh(matrix):
    matrix = sparse.csr_matrix(matrix, dtype=np.float32)
    matrix = matrix[:, matrix.getnnz(axis=0) >= 2]
    counted = np.all(matrix.data == np.rint(matrix.data))
    return (
        TfidfTransformer(sublinear_tf=True).fit_transform(matrix) if counted else normalize(matrix)
    )


def doublings(last):
    return [2**t for t in range(1, last.bit_length()) if 2**t < last] + [last]


def fit_svm(x, y):
    return LinearSVC(loss="hinge", tol=0.1, random_state=0).fit(x, y)


def information_gain(x, y):
    rows = np.repeat(y > 0, np.diff(x.indptr))
    a, b = (np.bincount(x.indices[side], minlength=x.shape[1]) for side in (rows, ~rows))
    p, n = np.sum(y > 0), np.sum(y < 0)

    def entropy(u, v):
        return xlogy(u + v, u + v) - xlogy(u, u) - xlogy(v, v)

    return (entropy(p, n) - entropy(a, b) - entropy(p - a, n - b)) / len(y)


class Committee:
    def __init__(self, x, y, repeats):
        self.starts, self.columns = x.indptr.tolist(), x.indices.astype(np.intp)
        self.values, self.y, self.repeats = x.data, y.tolist(), repeats
        self.w, self.b = np.zeros((x.shape[1], 16), np.float32), np.zeros(16, np.float32)
        self.mean = np.zeros(x.shape[1], np.float32)

    def show(self, i):
        start, end, y = self.starts[i], self.starts[i + 1], self.y[i]
        columns, values = self.columns[start:end], self.values[start:end]
        scores = values.dot(self.w.take(columns, axis=0)) + self.b
        if (min(scores.tolist()) if y > 0 else -max(scores.tolist())) > 0:
            return False
        needed = np.floor(-y * scores / (values.dot(values) + 0.1)) + 1
        steps = y * np.minimum(np.maximum(needed, 0), self.repeats[i])
        self.w[columns] += values[:, None] * steps
        self.b += 0.1 * steps
        self.mean[columns] += values * (steps.sum() / 16)
        return steps.any()

    def score(self, x):
        return x @ self.mean + self.b.mean()


class PlainSplit:
    def __init__(self, x, positive, seed):
        self.rng = np.random.default_rng(seed)
        self.x, self.x_test, self.y, self.y_test = train_test_split(
            x, np.where(positive, 1, -1), test_size=0.1, stratify=positive, random_state=seed
        )
        self.pair = self.draw_pair()
        self.order = [*self.pair, *np.delete(np.arange(len(self.y)), self.pair).tolist()]
        self.repeats = self.rng.poisson(1, (len(self.y), 16)).astype(np.float32)
        self.repeats[self.pair] = 1

    def draw_pair(self):
        return [int(self.rng.choice(np.flatnonzero(self.y == sign))) for sign in (1, -1)]

    def max_f1(self, scores):
        precision, recall, _ = precision_recall_curve(self.y_test, scores)
        return np.max(2 * precision * recall / np.maximum(precision + recall, 1e-12))

    @cached_property
    def ranking(self):
        return np.argsort(-information_gain(self.x, self.y), kind="stable")

    def svm_full(self):
        return [self.max_f1(fit_svm(self.x, self.y).decision_function(self.x_test))]

    def committee_active(self):
        committee, sizes = Committee(self.x, self.y, self.repeats), doublings(len(self.y))
        labelled, distance, curve = np.zeros(len(self.y), bool), np.zeros(len(self.y)), []
        for step in range(len(self.y)):
            i = self.pair[step] if step < 2 else distance.argmin()
            labelled[i], distance[i] = True, np.inf
            if committee.show(i):
                distance = np.where(labelled, np.inf, np.abs(committee.score(self.x)))
            if step + 1 in sizes:
                curve.append(self.max_f1(committee.score(self.x_test)))
        return curve

    def committee_random(self):
        committee, sizes, curve = (
            Committee(self.x, self.y, self.repeats),
            doublings(len(self.y)),
            [],
        )
        for step, i in enumerate(self.order):
            committee.show(i)
            if step + 1 in sizes:
                curve.append(self.max_f1(committee.score(self.x_test)))
        return curve

    def committee_ig(self):
        curve = []
        for size in doublings(self.x.shape[1]):
            top = self.ranking[:size]
            committee = Committee(self.x[:, top], self.y, self.repeats)
            for i in self.order:
                committee.show(i)
            curve.append(self.max_f1(committee.score(self.x_test[:, top])))
        return curve

    def _sample(self, pair, sizes, relevant=None):
        """Uncertainty sampling. The scale goes on the labelled rows and weights, not the pool."""
        labelled, curve = list(pair), []
        scale, asked = np.ones(self.x.shape[1]), np.zeros(self.x.shape[1], bool)
        while True:
            x, y = self.x[labelled], self.y[labelled]
            if relevant is not None:
                if len(labelled) > 2:
                    columns, renamed = np.unique(x.indices, return_inverse=True)
                    small = sparse.csr_matrix((x.data, renamed, x.indptr))
                    merit = np.where(asked[columns], -1, information_gain(small, y).round(9))
                    questions = columns[np.lexsort((-((y > 0) @ small), -merit))[:10]]
                    asked[questions] = True
                    scale[np.intersect1d(questions, relevant)] = 10
                x.data *= scale[x.indices]
            svm = fit_svm(x, y)
            w, b = (svm.coef_[0] * scale).astype(np.float32), float(svm.intercept_[0])
            if len(labelled) in sizes:
                curve.append(self.max_f1(self.x_test @ w + b))
            if len(labelled) == min(sizes[-1], len(self.y)):
                return curve
            distance = np.abs(self.x @ w + b)
            distance[labelled] = np.inf
            labelled.append(distance.argmin())

    def feedback(self):
        points, pairs = [2, 4, 8, 12, 16, 32, 42], [self.pair, self.draw_pair(), self.draw_pair()]
        arms = None, self.ranking[:32]
        return np.concatenate([self._sample(pair, points, arm) for pair in pairs for arm in arms])

    def svm_active(self):
        return self._sample(self.pair, doublings(min(1024, len(self.y))))

    def svm_random(self):
        heads = [self.order[:size] for size in doublings(min(1024, len(self.y)))]
        models = [fit_svm(self.x[head], self.y[head]) for head in heads]
        return [self.max_f1(model.decision_function(self.x_test)) for model in models]

    def svm_lars(self):
        wanted, order = min(1024, self.x.shape[1]), {}
        first = l1_min_c(self.x, self.y, fit_intercept=False)
        for c in first / 0.9 ** np.arange(1, 90):
            path = LinearSVC(penalty="l1", C=c, tol=0.01, intercept_scaling=10, random_state=0)
            size = np.abs(path.fit(self.x, self.y).coef_[0])
            order.update(dict.fromkeys(np.argsort(-size)[: np.count_nonzero(size)]))
            if len(order) >= wanted:
                break
        order = list({**order, **dict.fromkeys(self.ranking)})
        return [
            self.max_f1(fit_svm(self.x[:, top], self.y).decision_function(self.x_test[:, top]))
            for top in (order[:size] for size in doublings(wanted))
        ]

    def _tree(self, labelled):
        x, y = self.x[labelled], self.y[labelled]
        tree = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(x, y)
        totals = tree.tree_.n_node_samples
        estimates = (tree.tree_.value[:, 0, 1] * totals + 0.5) / (totals + 1)
        return lambda x: estimates[tree.apply(x)]

    def tree_active(self):
        sizes = doublings(min(1024, len(self.y)))
        stops = np.union1d(sizes, np.r_[2:100, 100:200:10, 200:1001:50])
        labelled, curve = list(self.pair), []
        for count in np.diff(stops[stops <= sizes[-1]], append=sizes[-1]):
            estimate = self._tree(labelled)
            if len(labelled) in sizes:
                curve.append(self.max_f1(estimate(self.x_test)))
            distance = np.abs(estimate(self.x) - 0.5) + 1e-9 * self.rng.random(len(self.y))
            distance[labelled] = np.inf
            labelled.extend(np.argsort(distance)[:count])
        return curve

    def tree_random(self):
        sizes = doublings(min(1024, len(self.y)))
        return [self.max_f1(self._tree(self.order[:size])(self.x_test)) for size in sizes]
