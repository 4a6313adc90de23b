//! An open list that sorts priorities into buckets, and each bucket only when its turn comes.
