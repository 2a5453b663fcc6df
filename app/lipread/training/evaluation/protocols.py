"""The protocols of `lipread evaluate`. This imports nothing, so that `--help` can list them."""

PROTOCOLS = {
    "folds": "speaker folds (unseen speakers)",
    "speaker-out": "leave one speaker out (unseen speakers)",
    "speaker-dependent": "speaker-dependent (leave one take out)",
    "random": "random 85/15 split (speakers seen in training)",
    "later-takes": "first takes train, later takes test (speakers seen in training)",
    "teaching": "after teaching (speakers unseen by the encoder)",
}
