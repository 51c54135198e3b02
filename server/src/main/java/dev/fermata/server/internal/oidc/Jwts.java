package dev.fermata.server.internal.oidc;

import static dev.fermata.error.Localizable.text;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JOSEObjectType;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWKMatcher;
import com.nimbusds.jose.jwk.JWKSelector;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.DefaultJOSEObjectTypeVerifier;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.nimbusds.jwt.proc.DefaultJWTClaimsVerifier;
import com.nimbusds.jwt.proc.DefaultJWTProcessor;
import dev.fermata.error.InvalidInputException;
import dev.fermata.error.UnavailableException;
import dev.fermata.internal.text.Text;
import java.text.ParseException;
import java.util.Set;

/** Checks a token's signature, issuer, audience and times. Clocks may differ by a minute. */
record Jwts(Discovery discovery) {
    /** Public keys only: whoever can check a token must not be able to make one. */
    private static final Set<JWSAlgorithm> ALGORITHMS = Set.of(
            JWSAlgorithm.RS256,
            JWSAlgorithm.RS384,
            JWSAlgorithm.RS512,
            JWSAlgorithm.PS256,
            JWSAlgorithm.PS384,
            JWSAlgorithm.PS512,
            JWSAlgorithm.ES256,
            JWSAlgorithm.ES384,
            JWSAlgorithm.ES512);

    private static final DefaultJOSEObjectTypeVerifier<SecurityContext> TYPES = new DefaultJOSEObjectTypeVerifier<>(
            JOSEObjectType.JWT, new JOSEObjectType("at+jwt"), new JOSEObjectType("application/at+jwt"), null);

    /**
     * @throws InvalidInputException if the token is not valid; the message says why, and does not quote the token
     * @throws UnavailableException if the provider's keys cannot be fetched
     */
    JWTClaimsSet verify(String token, String audience) {
        SignedJWT jwt = parse(token);
        Discovery.Provider provider = discovery.provider();
        DefaultJWTProcessor<SecurityContext> processor = new DefaultJWTProcessor<>();
        processor.setJWSTypeVerifier(TYPES);
        processor.setJWSKeySelector(new JWSVerificationKeySelector<>(ALGORITHMS, provider.keys()));
        processor.setJWTClaimsSetVerifier(new DefaultJWTClaimsVerifier<>(
                audience, new JWTClaimsSet.Builder().issuer(provider.issuer()).build(), Set.of("exp")));
        try {
            JWTClaimsSet claims = processor.process(jwt, null);
            if (claims.getExpirationTime() == null) {
                throw new InvalidInputException(text("oidc.token.noExpiry"));
            }
            return claims;
        } catch (RateLimitReachedException e) {
            throw hasKeys(provider)
                    ? new InvalidInputException(text("oidc.token.unknownKey"))
                    : Discovery.unavailable();
        } catch (KeySourceException e) {
            throw Discovery.unavailable(Text.describe(e));
        } catch (BadJOSEException | JOSEException e) {
            throw new InvalidInputException(text("oidc.token.refused", Text.quote(e.getMessage())));
        }
    }

    /** Checks the issuer first, so that a token from elsewhere causes no call to the provider. */
    private SignedJWT parse(String token) {
        SignedJWT jwt;
        String issuer;
        try {
            jwt = SignedJWT.parse(token);
            issuer = jwt.getJWTClaimsSet().getIssuer();
        } catch (ParseException | RuntimeException mayQuoteTheToken) {
            throw new InvalidInputException(text("oidc.token.notAJwt"));
        }
        if (!discovery.isIssuer(issuer)) {
            throw new InvalidInputException(text("oidc.token.otherIssuer"));
        }
        return jwt;
    }

    /** Distinguishes an unknown key from an outage: key fetches are rate-limited after both. */
    private static boolean hasKeys(Discovery.Provider provider) {
        try {
            return !provider.keys()
                    .get(new JWKSelector(new JWKMatcher.Builder().build()), null)
                    .isEmpty();
        } catch (KeySourceException e) {
            return false;
        }
    }
}
