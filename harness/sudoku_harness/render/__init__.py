"""What every view shares: safe text, units, grids, pages and spreadsheets."""
