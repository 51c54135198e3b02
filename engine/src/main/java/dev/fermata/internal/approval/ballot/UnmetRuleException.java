package dev.fermata.internal.approval.ballot;

import dev.fermata.error.InvalidInputException;

/** An approval cannot open under its rules. The code is that of the failure with which a workflow stalls for it. */
public final class UnmetRuleException extends InvalidInputException {
    private static final long serialVersionUID = 1L;

    private final String code;

    private UnmetRuleException(String code, String message) {
        super(message);
        this.code = code;
    }

    public static UnmetRuleException quorumUnreachable(String message) {
        return new UnmetRuleException("quorum-unreachable", message);
    }

    public static UnmetRuleException initiatorMissing(String message) {
        return new UnmetRuleException("initiator-missing", message);
    }

    public static UnmetRuleException invalidApproval(String message) {
        return new UnmetRuleException("invalid-approval", message);
    }

    public String code() {
        return code;
    }
}
