FROM python:3.13-slim

# For names in other scripts than Latin, Greek and Cyrillic, and emoji, in pictures.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY benchmarks benchmarks
COPY config config
COPY league league
COPY races races
COPY rules rules
RUN pip install --no-cache-dir --no-deps . && useradd --uid 1000 pitwall && install -d -o pitwall -m 700 /data

USER pitwall
WORKDIR /data
ENV PITWALL_HOME=/data PYTHONUNBUFFERED=1
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["pitwall"]
CMD ["up", "--host", "0.0.0.0"]
