package dev.fermata.error;

/** The approval's separation of duties excludes the actor, or someone through whom they would act. */
public final class ExcludedException extends NotAllowedException {
    private static final long serialVersionUID = 1L;

    public ExcludedException(String message) {
        super(message);
    }

    public ExcludedException(Localizable message) {
        super(message);
    }
}
