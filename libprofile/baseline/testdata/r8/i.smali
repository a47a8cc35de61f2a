.class public interface abstract Li;
.super Ljava/lang/Object;

.method public abstract a()V
.end method
