# What every route shares. Each group of routes adds the paths and components of a file of its own,
# and the server offers the whole as /openapi.json, so a $ref may point into any of the files.
#
# A schema without a type takes null too, and may not say `nullable`. The default of a field of a body goes into its
# description, because some generators make a field with a `default` required.
openapi: 3.0.3
info:
  title: Fermata
  version: '1'
  license: {name: Apache-2.0, url: 'https://www.apache.org/licenses/LICENSE-2.0'}
  description: |
    Durable workflows whose executions can wait for a person.

    A bearer token stands for one caller in one tenant. What a caller may not see answers 404, and what they may see but
    not do answers 403. An unknown field or query parameter is refused by name. Enums may be sent in any letter case.
    A value that is absent is answered as null. A `node` is always a place in a workflow. A running engine is
    an instance.

    Later releases may add routes, optional inputs, fields of responses, values of their enums, and problem codes. A
    client must ignore a field that it does not know, and must not fail on such a value. Treat an unknown code by its status.
servers:
  - url: /
security:
  - bearer: []

paths:
  /:
    get:
      operationId: getWelcome
      summary: Find out what this server is
      tags: [Service]
      security: []
      responses:
        '200':
          description: Where to go from here.
          content:
            application/json:
              schema:
                type: object
                required: [name, api, openapi, health]
                properties:
                  name: {type: string, example: Fermata}
                  api: {type: string, example: /api/v1}
                  openapi: {type: string, example: /openapi.json}
                  health: {type: string, example: /health/ready}

  /openapi.json:
    get:
      operationId: getOpenApiDocument
      summary: Read this document
      tags: [Service]
      security: []
      responses:
        '200':
          description: The document.
          content:
            application/json:
              schema: {type: object, additionalProperties: true}

components:
  securitySchemes:
    bearer: {type: http, scheme: bearer}

  parameters:
    id:
      name: id
      in: path
      required: true
      schema: {type: string, format: uuid}
    idempotencyKey:
      name: Idempotency-Key
      in: header
      description: |
        With or without quotes. It is the `key` of what is made, unless the body gives one, and lasts as long as the
        execution is kept. A start or an approval that uses it again with other input, or after its execution was
        erased, gets 422 `key-reused`. A signal is recognised by its name and key alone.
      schema: {type: string}
    limit:
      name: limit
      in: query
      description: A page of large items may end sooner, so only `next` says whether it is the last.
      schema: {type: integer, minimum: 1, maximum: 1000, default: 100}
    cursor:
      name: cursor
      in: query
      description: The `next` of the page before.
      schema: {type: string}

  headers:
    Location:
      description: The path of what was created.
      required: true
      schema: {type: string}

  responses:
    Forbidden:
      description: '`forbidden`: the caller may not do this.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    NotFound:
      description: '`not-found`: there is no such thing, or the caller may not see it.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    KeyConflict:
      description: '`key-conflict`: the key is in use with other input, or by something that the caller may not see.'
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}
    Problem:
      description: |
        Any route may answer:
        - 400 `malformed-json`: the body is not JSON in UTF-8.
        - 400 `bad-request`: the URL or the HTTP around the body is broken.
        - 401 `unauthenticated`, with `WWW-Authenticate`: the token is missing or not valid.
        - 413 `too-large`: the body is over 4 MiB, or a state or payload over 1 MiB.
        - 422 `invalid-input`: a value is missing, unknown or wrong. Nothing was stored.
        - 422 `key-reused`: the `Idempotency-Key` is in use by another request.
        - 429 `too-many-requests`, with `Retry-After`: the caller has used up their share of the server. Nothing was done.
        - 500 `internal-error`: a fault of the server's.
        - 503 `overloaded`, with `Retry-After`: the server is at its capacity. Nothing was done.
        - 503 `unavailable`, with `Retry-After`: the database is unreachable or the server is shutting down. The request may
          have taken effect. Repeating it is safe, except for a comment, and for a start, a signal or a schedule's manual
          run without a key.
      content:
        application/problem+json:
          schema: {$ref: '#/components/schemas/Problem'}

  schemas:
    Problem:
      description: An error, as in RFC 9457.
      type: object
      required: [type, title, status, code, detail]
      properties:
        type: {type: string, example: 'urn:fermata:problem:too-late'}
        title: {type: string}
        status: {type: integer, minimum: 400}
        code: {type: string, description: Stable. Branch on this., example: too-late}
        detail: {type: string, description: For a person to read.}
        execution: {$ref: '#/components/schemas/Execution'}
        suspension: {$ref: '#/components/schemas/Suspension'}
        message: {$ref: '#/components/schemas/TrackedMessage'}
        errors: {$ref: '#/components/schemas/FieldErrors'}
        parts:
          description: The parts of the server that are not ready.
          type: array
          items: {type: string, example: database}
    FieldErrors:
      description: What is wrong with answers, edits or a corrected payload. At most 100.
      type: array
      items:
        type: object
        required: [pointer, detail]
        properties:
          pointer: {type: string, description: A JSON Pointer into the answers or the payload., example: '#/lines/0/price'}
          detail: {type: string, description: For a person to read.}
    Json:
      description: Any JSON of at most 1 MiB and 100 levels. Every character, digit and the order of fields are kept.
    Key:
      description: Makes the request safe to repeat. At most 255 bytes in UTF-8.
      type: string
      nullable: true
      minLength: 1
      maxLength: 255
    Comment:
      type: string
      nullable: true
      maxLength: 10000
    Duration:
      description: ISO 8601 without months and years, or a short form such as `90s` or `1h 30m`.
      type: string
      example: PT4H
    Next:
      description: The cursor of the next page, or null on the last.
      type: string
      nullable: true
