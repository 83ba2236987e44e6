from companion.box.join_codes import JoinCode as JoinCode
