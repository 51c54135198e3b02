package dev.fermata.internal.addon.mail;

/** A mail was not sent. The message holds no secret. */
public final class MailException extends Exception {
    private static final long serialVersionUID = 1L;

    /** What is at fault, which decides what happens next. */
    public enum Fault {
        /** The address is missing or malformed, so the server was not asked. The mail is dropped. */
        ADDRESS,
        /** The server has no such mailbox. The mail is dropped. */
        RECIPIENT,
        /** A temporary failure, such as a full mailbox. The mail is tried again. */
        TEMPORARY,
        /**
         * A refusal that needs an operator, but may not affect other recipients. It is tried again, and shows in
         * health.
         */
        SETUP,
        /** The server accepts no mail at all. All mail pauses, and it shows in health. */
        SERVER
    }

    private final Fault fault;

    public MailException(Fault fault, String message) {
        super(message);
        this.fault = fault;
    }

    public Fault fault() {
        return fault;
    }
}
