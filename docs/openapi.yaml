openapi: 3.1.0
info:
  title: Cuccù table companion
  version: "1"
  description: >-
    The routes that later releases keep. They may add fields, so ignore those that you do not know.
    Money is in its currency's smallest unit, such as cents or yen.
    interface.md has the moves and the limits.
security:
  - key: []
paths:
  /healthz:
    get:
      summary: Whether moves can be taken
      security: []
      responses:
        "200":
          description: They can
          content:
            application/json:
              schema: {type: object, required: [ok], properties: {ok: {const: true}}}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/tables/{table}:
    parameters:
      - $ref: "#/components/parameters/Table"
    get:
      summary: The state
      responses:
        "200": {$ref: "#/components/responses/State"}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/tables/{table}/stream:
    parameters:
      - $ref: "#/components/parameters/Table"
    get:
      summary: The state now, and after each change
      responses:
        "200":
          description: Each event's data is a State. A slow reader gets only the latest.
          content:
            text/event-stream:
              schema: {type: string}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/tables/{table}/record:
    parameters:
      - $ref: "#/components/parameters/Table"
    get:
      summary: The current game as a record
      responses:
        "200":
          description: What `cuccu replay` reads
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/tables/{table}/games:
    parameters:
      - $ref: "#/components/parameters/Table"
    post:
      summary: Start a game
      requestBody:
        required: true
        content:
          application/json:
            example: {players: [Anna, Bruno, Carla], stake: 200, variant: lu-stu, rules: {fools: 1}, id: first game}
            schema:
              type: object
              required: [players]
              properties:
                players:
                  type: array
                  minItems: 2
                  maxItems: 20
                  items: {type: string, minLength: 1, maxLength: 80}
                stake: {type: integer, minimum: 0, maximum: 10000000, default: 0}
                variant: {type: string, default: campli, description: "Such as campli, lu-stu or gnav"}
                rules: {type: object, description: The variant's house rules by name}
                unit: {type: string, default: euro, description: "euro, points, or an ISO 4217 code"}
                share: {type: integer, minimum: 0, maximum: 100, default: 0}
                cause: {enum: [club, charity], default: club}
                id: {$ref: "#/components/schemas/Id"}
      responses:
        "200": {$ref: "#/components/responses/State"}
        "409": {$ref: "#/components/responses/Behind"}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/tables/{table}/moves:
    parameters:
      - $ref: "#/components/parameters/Table"
    post:
      summary: Make a move, which is on disk before it is answered
      requestBody:
        required: true
        content:
          application/json:
            example: {move: dealer 3, id: first move, seen: 1}
            schema:
              type: object
              required: [move]
              properties:
                move: {type: string, maxLength: 1000}
                id: {$ref: "#/components/schemas/Id"}
                seen: {type: integer, description: The version that the sender last saw}
      responses:
        "200": {$ref: "#/components/responses/State"}
        "409": {$ref: "#/components/responses/Behind"}
        default: {$ref: "#/components/responses/Refused"}
  /api/v1/link/join:
    post:
      summary: A box asks a hub to let it onto the broker, and repeats this until it is approved
      security: []
      requestBody:
        required: true
        content:
          application/json:
            example: {box: 0123456789abcdef, name: Bar Centrale, tables: 2, password: 00112233445566778899aabbccddeeff}
            schema:
              type: object
              required: [box, name, tables, password]
              properties:
                box: {type: string, pattern: "^[0-9a-z]{1,32}$"}
                name: {type: string, minLength: 1, maxLength: 80}
                tables: {type: integer, minimum: 1, maximum: 64}
                password: {type: string, pattern: "^[0-9a-f]{24,64}$"}
      responses:
        "200":
          description: Once approved, the box logs in on that port as box-BOX
          content:
            application/json:
              schema:
                type: object
                required: [approved, port]
                properties: {approved: {type: boolean}, port: {type: integer}}
        default: {$ref: "#/components/responses/Refused"}
components:
  securitySchemes:
    key: {type: http, scheme: bearer, description: "`cuccu keys` prints them"}
  parameters:
    Table: {name: table, in: path, required: true, schema: {type: integer, minimum: 1, maximum: 64}}
  responses:
    State:
      description: The table's state
      content:
        application/json:
          schema: {$ref: "#/components/schemas/State"}
    Behind:
      description: The sender is behind the table
      content:
        application/json:
          schema:
            $ref: "#/components/schemas/Error"
            required: [state]
            properties:
              state: {$ref: "#/components/schemas/State"}
    Refused:
      description: Nothing changed. interface.md lists the statuses.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  schemas:
    Id:
      type: string
      minLength: 1
      maxLength: 200
      description: A request that repeats one changes nothing
    Error:
      type: object
      required: [error, message]
      properties:
        error: {type: string}
        message: {type: string, description: In the request's Accept-Language}
    State:
      type: object
      required: [version, game, variant, hand, phase, dealer, turn, pool, winners, seats]
      properties:
        version: {type: integer}
        game: {type: [string, "null"]}
        variant: {type: [string, "null"]}
        hand: {type: integer}
        phase: {enum: [idle, draw, exchange, showdown, over]}
        dealer: {type: [integer, "null"]}
        turn: {type: [integer, "null"]}
        pool: {type: integer}
        winners: {type: array, items: {type: integer}}
        seats:
          type: array
          items:
            type: object
            required: [seat, name, counters]
            properties:
              seat: {type: integer}
              name: {type: string}
              counters: {type: integer, minimum: 0}
