package dev.fermata.internal.approval.form;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaContext;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.keyword.BaseKeywordValidator;
import com.networknt.schema.keyword.Keyword;
import com.networknt.schema.keyword.KeywordValidator;
import com.networknt.schema.path.NodePath;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Replaces the validator's keyword, which rounds some numbers to doubles and divides 1e9999 out digit by digit. */
final class MultipleOf implements Keyword {
    @Override
    public String getValue() {
        return "multipleOf";
    }

    @Override
    public KeywordValidator newValidator(SchemaLocation location, JsonNode step, Schema parent, SchemaContext context) {
        BigDecimal divisor = step.decimalValue().stripTrailingZeros();
        return new BaseKeywordValidator(this, step, location, parent, context) {
            @Override
            public void validate(ExecutionContext execution, JsonNode value, JsonNode root, NodePath path) {
                if (value.isNumber() && !divides(divisor, value.decimalValue().stripTrailingZeros())) {
                    execution.addError(error().instanceLocation(path)
                            .locale(execution.getExecutionConfig().getLocale())
                            .arguments(step.asText())
                            .build());
                }
            }
        };
    }

    /** Neither has trailing zeros, so a number with more decimal places than the divisor is no multiple of it. */
    private static boolean divides(BigDecimal divisor, BigDecimal number) {
        int shift = divisor.scale() - number.scale();
        if (shift < 0) {
            return number.signum() == 0;
        }
        BigInteger modulus = divisor.unscaledValue();
        BigInteger power = BigInteger.TEN.modPow(BigInteger.valueOf(shift), modulus);
        return number.unscaledValue().multiply(power).mod(modulus).signum() == 0;
    }
}
