"""Running an ordinary Python program on traced numbers. This part runs confined, in the program's process."""
