"""What a workbook exported by Pitwall brings beside its results."""
