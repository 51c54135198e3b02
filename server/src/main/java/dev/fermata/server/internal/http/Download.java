package dev.fermata.server.internal.http;

import io.javalin.http.Context;
import io.javalin.http.Header;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.OutputStream;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EofException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file that is sent as it is made. If that fails before anything has left, the answer is the usual problem. Later the
 * connection is cut, so that no client takes a part for the whole.
 */
public record Download(String fileName, String contentType, Content content) implements HandlerResult {
    private static final Logger LOG = LoggerFactory.getLogger(Download.class);

    /** Makes the file. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    void writeTo(Context context) {
        HttpServletResponse response = context.res();
        Reply.of(200, contentType, "").headers().forEach(context::header);
        response.setHeader(Header.CONTENT_DISPOSITION, "attachment; filename=\"" + fileName + "\"");
        try {
            content.writeTo(response.getOutputStream());
        } catch (EofException clientIsGone) {
            LOG.debug("The download of {} lost its client.", fileName, clientIsGone);
        } catch (IOException e) {
            cut(context, e);
        } catch (RuntimeException e) {
            if (!response.isCommitted()) {
                response.reset();
                throw e;
            }
            LOG.warn("The download of {} failed on the way, so its connection is cut.", fileName, e);
            cut(context, e);
        }
    }

    private static void cut(Context context, Exception cause) {
        ServletContextRequest.getServletContextRequest(context.req())
                .getServletChannel()
                .abort(cause);
    }
}
