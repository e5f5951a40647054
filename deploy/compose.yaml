name: independencia

services:
  server:
    image: independencia-server
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    ports:
      - "17810:17810/udp"
    volumes:
      - data:/data
    environment:
      INDEPENDENCIA_NAME: Independencia
    stop_grace_period: 30s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 4g
    logging:
      driver: local

volumes:
  data:
