package shatter.store;

import java.io.IOException;
import shatter.Text;

/** A file in a table's folder is not a whole Parquet file of that table. */
final class Unreadable extends IOException {
    private static final long serialVersionUID = 1;

    Unreadable(Table table, String name, String why) {
        super(table + "/" + Text.printable(name) + " cannot be read (" + Text.shorten(why, 200) + ")");
    }
}
