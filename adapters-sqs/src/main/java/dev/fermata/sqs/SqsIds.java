package dev.fermata.sqs;

import com.google.common.hash.Hashing;
import java.util.regex.Pattern;

/** Group and de-duplication ids, which SQS accepts only if they are short and in printable ASCII. */
final class SqsIds {
    private static final Pattern VALID = Pattern.compile("[!-~]{1,128}");

    private SqsIds() {}

    /** The id itself if it is valid, or else its hash. */
    static String fit(String id) {
        return VALID.matcher(id).matches()
                ? id
                : Hashing.sha256().hashUnencodedChars(id).toString();
    }
}
