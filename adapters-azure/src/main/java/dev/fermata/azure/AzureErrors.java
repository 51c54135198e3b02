package dev.fermata.azure;

import com.azure.storage.queue.models.QueueStorageException;
import com.google.common.base.Throwables;
import dev.fermata.error.FermataException;
import dev.fermata.queue.adapter.MessageRefusedException;
import dev.fermata.queue.adapter.QueueSetupException;
import dev.fermata.queue.adapter.QueueUnavailableException;
import java.util.Objects;
import java.util.Set;

/**
 * Classifies the SDK's exceptions by what can be done about them. Only codes are quoted: Azure's text can hold a
 * secret.
 */
final class AzureErrors {
    private static final Set<String> BAD_MESSAGE =
            Set.of("MessageTooLarge", "RequestBodyTooLarge", "InvalidXmlDocument", "InvalidXmlNodeValue");

    private AzureErrors() {}

    static FermataException translateSend(AzureQueue queue, RuntimeException error) {
        if (error instanceof QueueStorageException response && BAD_MESSAGE.contains(code(response))) {
            return new MessageRefusedException(queue + " refused the message (" + summary(response) + ").");
        }
        return translate(queue, error);
    }

    static FermataException translate(AzureQueue queue, RuntimeException error) {
        if (Throwables.getRootCause(error) instanceof NoTokenException noToken) {
            return new QueueSetupException(queue + ": " + noToken.getMessage());
        }
        String summary = " (" + summary(error) + ").";
        if (!(error instanceof QueueStorageException response) || isTemporary(response.getStatusCode())) {
            return new QueueUnavailableException(queue + " is unavailable" + summary);
        }
        return new QueueSetupException(
                switch (response.getStatusCode()) {
                    case 404 -> queue + " does not exist" + summary + " Create it, or correct its name.";
                    case 401, 403 ->
                        queue + " refused the credentials" + summary
                                + " Check them, their permissions and expiry, and this machine's clock.";
                    default -> queue + " refused the request" + summary + " Check the queue and its account.";
                });
    }

    static String summary(Throwable error) {
        return error instanceof QueueStorageException response
                ? (response.getStatusCode() + " " + code(response)).strip()
                : Throwables.getRootCause(error).getClass().getSimpleName();
    }

    private static boolean isTemporary(int status) {
        return status == 408 || status == 429 || status >= 500;
    }

    private static String code(QueueStorageException response) {
        return Objects.toString(response.getErrorCode(), "");
    }

    /** Replaces whatever a token credential threw, so that it is not mistaken for a network failure. */
    static final class NoTokenException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        NoTokenException(Throwable error) {
            super("the credential gave no token (" + error.getClass().getSimpleName() + "). Check its identity.");
        }
    }
}
