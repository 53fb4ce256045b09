from sudoku_harness.cli import main

main()
