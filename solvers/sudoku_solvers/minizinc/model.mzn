% Sudoku under any rules. Each reduces to cells that differ, sums and allowed pairs.

include "alldifferent.mzn";
include "table.mzn";

int: size;
set of int: Digit = 1..size;
set of int: Cell = 1..size * size;  % numbered row by row

array[Digit, Digit] of 0..size: clues;  % 0 for a blank
array[int] of set of Cell: groups;      % rows, columns, boxes, diagonals, cages...
array[int] of set of Cell: added;       % each sum: its added cells,
array[int] of set of Cell: subtracted;  % less its subtracted cells,
array[int] of int: totals;              % make its total
array[int, 1..3] of int: pairs;         % each row: a relation, and two cells that are in it
array[int, 1..3] of int: allowed;       % each row: a relation, and two digits that it allows

array[Digit, Digit] of var Digit: grid;
array[Cell] of var Digit: digit = array1d(grid);

constraint forall(r, c in Digit where clues[r, c] > 0)(grid[r, c] = clues[r, c]);

constraint forall(group in groups)(alldifferent([digit[cell] | cell in group]));

constraint forall(s in index_set(totals))(
  sum(cell in added[s])(digit[cell]) - sum(cell in subtracted[s])(digit[cell]) = totals[s]
);

constraint forall(p in index_set_1of2(pairs))(
  length(allowed) > 0 /\ table([pairs[p, 1], digit[pairs[p, 2]], digit[pairs[p, 3]]], allowed)
);

solve :: int_search(digit, dom_w_deg, indomain_min) satisfy;
