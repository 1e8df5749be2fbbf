package shatter.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.input.sheet.Column;
import shatter.input.sheet.Sheet;
import shatter.input.sheet.SparkRows;

class DeclaredColumnsTest {
    @ParameterizedTest
    @CsvSource({"nominal.parquet, 0.1 -2; 1.5 1000; 0 0.3", "by-category, 0.1 -2; 0 0.3; 1.5 1000"})
    void theCodesOfAFactorAreNoCoordinate(String file, String points) {
        assertThat(Samples.text(Samples.read(Samples.WRITTEN.resolve(file), null)))
                .isEqualTo(points);
    }

    @ParameterizedTest
    @CsvSource({"nominal, FACTOR", "binary, NUMBER", "numeric, NUMBER"})
    void sparksAttributesAreBelieved(String attribute, Column.Type type) {
        Metadata metadata = Metadata.fromJson("{\"ml_attr\": {\"type\": \"" + attribute + "\"}}");
        StructType schema = new StructType().add("site", DataTypes.DoubleType, false, metadata);
        Column column = SparkRows.read(
                        schema,
                        SparkRows.internal(schema, List.of(RowFactory.create(1.0)))
                                .iterator(),
                        Sheet.someRows(1))
                .columns()
                .get(0);
        assertThat(((Column.Plain) column).type()).isEqualTo(type);
    }
}
