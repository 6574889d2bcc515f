"""What a competent user would write in place of textgauge. Each runs in a process of its own.

    python peer_scripts.py curve FILE       scikit-learn's learning curve of a linear SVM
    python peer_scripts.py embed FILE       sentence-transformers; prints seconds, saves the vectors
    python peer_scripts.py all FILE         curves for both models, a power law, and cleanlab

The rest take a file with some empty labels, and then `words` or `embeddings`:

    python peer_scripts.py next FILE words        a batch by a linear SVM's smallest margins
    python peer_scripts.py small-text FILE words  the same with small-text
    python peer_scripts.py predict FILE words     labels with calibrated probabilities
    python peer_scripts.py apply FILE words       pandas joins FILE.xlsx by row, and checks nothing

This file imports nothing of the project, so it can run in an environment that has torch.
"""

import sys
import time

import numpy as np
import pandas as pd


def f1_curve(classifier, x, labels):
    from sklearn.model_selection import KFold, learning_curve

    pool = len(labels) * 9 // 10
    sizes = sorted({n for n in [*(2 ** np.arange(4, 20)), 100, 1000] if n < pool} | {pool})
    folds = KFold(10, shuffle=True, random_state=0)
    # Scoring the training documents too is part of `learning_curve`; it cannot be switched off.
    found = learning_curve(
        classifier,
        x,
        labels,
        train_sizes=sizes,
        cv=folds,
        scoring="f1_macro",
        shuffle=True,
        n_jobs=JOBS,
    )
    return found[0], found[2].mean(axis=1)


def words_curve(frame):
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.svm import LinearSVC

    x = TfidfVectorizer(sublinear_tf=True, min_df=2, dtype=np.float32).fit_transform(frame["text"])
    return f1_curve(LinearSVC(class_weight="balanced"), x, pd.factorize(frame["label"])[0])


def embed(frame):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
    model.max_seq_length = 128  # as textgauge
    began = time.perf_counter()
    vectors = model.encode(list(frame["text"]), normalize_embeddings=True)
    print(time.perf_counter() - began)
    np.save(f"{sys.argv[2]}.npy", vectors)
    return vectors


def everything(frame):
    from cleanlab.rank import get_label_quality_scores
    from scipy.optimize import curve_fit
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict

    vectors, labels = embed(frame), pd.factorize(frame["label"])[0]
    logistic = LogisticRegression(C=10, max_iter=300)
    for sizes, f1 in (words_curve(frame), f1_curve(logistic, vectors, labels)):
        fitted, _ = curve_fit(
            lambda n, a, b, c: a - b * n**-c, sizes, f1, (0.9, 1, 0.5), maxfev=9999
        )
        print(fitted)
    probabilities = cross_val_predict(logistic, vectors, labels, cv=5, method="predict_proba")
    print(np.argsort(get_label_quality_scores(labels, probabilities))[:30])


def features(frame):
    from scipy import sparse
    from sklearn.feature_extraction.text import TfidfVectorizer

    x = TfidfVectorizer(sublinear_tf=True, min_df=2, dtype=np.float32).fit_transform(frame["text"])
    if sys.argv[3] == "embeddings":
        x = sparse.hstack([x, embed(frame)], "csr")
    known = frame["label"].notna().to_numpy()
    return x[known], frame["label"][known], x[~known], frame[~known]


def next_batch(frame):
    from sklearn.svm import LinearSVC

    x, labels, x_pool, pool = features(frame)
    scores = np.sort(LinearSVC(class_weight="balanced").fit(x, labels).decision_function(x_pool))
    pool.iloc[np.argsort(scores[:, -1] - scores[:, -2])[:100]].to_excel(f"{sys.argv[2]}.xlsx")


def small_text_batch(frame):
    from scipy import sparse

    x, labels, x_pool, pool = features(frame)
    unused = {"torch", "transformers"} - sys.modules.keys()  # which it would wait to import
    sys.modules.update(dict.fromkeys(unused))
    import small_text as peer

    for name in unused:
        del sys.modules[name]
    y, names = pd.factorize(labels)
    every = np.append(y, np.full(len(pool), peer.LABEL_UNLABELED))
    data = peer.SklearnDataset(sparse.vstack([x, x_pool], "csr"), every, np.arange(len(names)))
    factory = peer.SklearnClassifierFactory(peer.ConfidenceEnhancedLinearSVC(), len(names))
    learner = peer.PoolBasedActiveLearner(factory, peer.BreakingTies(), data)
    learner.initialize_data(np.arange(len(y)), y)
    pool.iloc[learner.query(100) - len(y)].to_excel(f"{sys.argv[2]}.xlsx")


def predict(frame):
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.model_selection import KFold
    from sklearn.svm import LinearSVC

    x, labels, x_pool, pool = features(frame)
    folds = KFold(5, shuffle=True, random_state=0)  # stratified ones refuse a rare class
    model = CalibratedClassifierCV(LinearSVC(class_weight="balanced"), cv=folds, ensemble=False)
    chances = model.fit(x, labels).predict_proba(x_pool)
    found = {"predicted": model.classes_[chances.argmax(axis=1)], "confidence": chances.max(axis=1)}
    pool.assign(**found).to_csv(f"{sys.argv[2]}.predicted")


def apply(frame):
    answers = pd.read_excel(f"{sys.argv[2]}.xlsx", engine="calamine")
    frame.loc[answers["row"] - 1, "label"] = answers["label"].to_numpy()
    frame.to_csv(f"{sys.argv[2]}.applied", index=False)


SCRIPTS = {"curve": words_curve, "embed": embed, "all": everything, "next": next_batch}
SCRIPTS |= {"small-text": small_text_batch, "predict": predict, "apply": apply}

if __name__ == "__main__":
    JOBS = int(sys.argv[3]) if sys.argv[3:] and sys.argv[3].isdigit() else 1
    SCRIPTS[sys.argv[1]](pd.read_csv(sys.argv[2]))
