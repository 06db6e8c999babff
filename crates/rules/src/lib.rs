//! The rules of Gridfront's games: Battleship in 2D and 3D, and the tower defence hive.
