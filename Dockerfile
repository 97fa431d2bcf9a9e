FROM python:3.12-slim

# For `render: true`.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium chromium-sandbox fonts-liberation \
    && rm -rf /var/lib/apt/lists

COPY . /source
RUN pip install --no-cache-dir --constraint /source/requirements.txt '/source[browser,celery]' \
    && rm -rf /source \
    && useradd --uid 1000 vedette \
    && install --directory --owner vedette /project

# These let it run under any user id, such as that of the mounted folder's owner.
ENV HOME=/tmp USER=vedette
USER vedette
WORKDIR /project
EXPOSE 3000 8470 8471
ENTRYPOINT ["vedette"]
CMD ["--help"]
