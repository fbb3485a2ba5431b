package dev.bloomery.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Rows of text in aligned columns. A row's last cell may be of any width. */
final class Table {

  private final List<List<String>> rows = new ArrayList<>();

  void add(Object... cells) {
    rows.add(Arrays.stream(cells).map(cell -> Output.printable(cell.toString())).toList());
  }

  void print(Output out) throws IOException {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size() - 1; i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        int padding = Math.max(0, widths[i] - row.get(i).length()) + 2;
        line.append(row.get(i)).append(" ".repeat(padding));
      }
      out.println(line.toString().stripTrailing());
    }
  }
}
