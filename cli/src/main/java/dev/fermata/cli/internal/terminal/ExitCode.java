package dev.fermata.cli.internal.terminal;

import dev.fermata.error.InvalidInputException;
import dev.fermata.error.InvalidWorkflowException;
import dev.fermata.error.NotAllowedException;
import dev.fermata.error.NotFoundException;
import dev.fermata.error.UnavailableException;

/** How a command ended. Scripts rely on the numbers. */
public enum ExitCode {
    DONE(0, "Done."),
    FAILED(1, "It failed for another reason."),
    WRONG_INPUT(2, "An argument, the configuration or the input is wrong."),
    NOT_ALLOWED(3, "The token is missing or not valid, or its holder may not do this."),
    NOT_FOUND(4, "There is no such thing, or the token's holder may not see it."),
    CONFLICT(5, "It is too late, already closed, or the key is taken."),
    UNAVAILABLE(6, "The server or the database is unavailable. A change may still have been made.");

    private final int code;
    private final String meaning;

    ExitCode(int code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }

    public int code() {
        return code;
    }

    public String meaning() {
        return meaning;
    }

    public static ExitCode of(Exception failure) {
        if (failure instanceof InvalidInputException || failure instanceof InvalidWorkflowException) {
            return WRONG_INPUT;
        } else if (failure instanceof NotAllowedException) {
            return NOT_ALLOWED;
        } else if (failure instanceof NotFoundException) {
            return NOT_FOUND;
        }
        return failure instanceof UnavailableException ? UNAVAILABLE : FAILED;
    }

    public static ExitCode ofStatus(int httpStatus) {
        return switch (httpStatus) {
            case 200, 201 -> DONE;
            case 400, 413, 422 -> WRONG_INPUT;
            case 401, 403 -> NOT_ALLOWED;
            case 404 -> NOT_FOUND;
            case 409 -> CONFLICT;
            case 429, 502, 503, 504 -> UNAVAILABLE;
            default -> FAILED;
        };
    }
}
