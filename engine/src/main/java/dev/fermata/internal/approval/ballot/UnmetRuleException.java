package dev.fermata.internal.approval.ballot;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.Localizable;

/** An approval cannot open under its rules. A workflow then stalls, with {@link #code} as the failure's code. */
public final class UnmetRuleException extends InvalidInputException {
    private static final long serialVersionUID = 1L;

    private final String code;

    private UnmetRuleException(String code, Localizable message) {
        super(message);
        this.code = code;
    }

    public static UnmetRuleException quorumUnreachable(Localizable message) {
        return new UnmetRuleException("quorum-unreachable", message);
    }

    public static UnmetRuleException initiatorMissing(Localizable message) {
        return new UnmetRuleException("initiator-missing", message);
    }

    public static UnmetRuleException invalidApproval(Localizable message) {
        return new UnmetRuleException("invalid-approval", message);
    }

    public String code() {
        return code;
    }
}
